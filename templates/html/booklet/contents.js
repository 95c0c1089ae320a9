// Marks the chapter that is being read in the table of contents.
{
  const links = [...document.querySelectorAll(".contents a")];
  const begun = (link) => document.getElementById(link.hash.slice(1)).getBoundingClientRect().top < innerHeight / 3;
  const mark = () => {
    const reading = links.filter(begun).pop() ?? links[0];
    for (const link of links) link.ariaCurrent = link === reading ? "location" : null;
  };
  addEventListener("scroll", mark, { passive: true });
  mark();
}
