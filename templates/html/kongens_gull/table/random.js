// The scripts share this one name, through which the tests reach them too.
const Gull = { data: JSON.parse(document.getElementById("data").textContent) };

Gull.seeded = (text) => chanceFrom([...text].reduce((bits, letter) => stir(bits + letter.codePointAt(0)), 1));

Gull.shuffled = (items, random) => {
  const left = [...items];
  return items.map(() => left.splice(Math.floor(random() * left.length), 1)[0]);
};
