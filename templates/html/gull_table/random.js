"use strict";
// The scripts share this one name, through which the tests reach them too.
const Gull = { data: JSON.parse(document.getElementById("data").textContent) };

// Numbers from 0 up to 1, the same for the same text: a counter sent through an integer hash.
Gull.seeded = (text) => {
  const scramble = (bits) => {
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) >>> 0;
  };
  let counter = [...text].reduce((bits, letter) => scramble(bits + letter.codePointAt(0)), 1);
  return () => {
    counter = (counter + 0x9e3779b9) >>> 0;
    return scramble(counter) / 2 ** 32;
  };
};

Gull.shuffled = (items, random) => {
  const left = [...items];
  return items.map(() => left.splice(Math.floor(random() * left.length), 1)[0]);
};
