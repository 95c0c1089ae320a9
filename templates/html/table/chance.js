"use strict";
// Seeded chance for the practice tables: a counter, stirred by multiplications.
const COUNTER_STEP = 0x9e3779b9;

function stir(bits) {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** Gives numbers from 0 up to 1 that depend only on the seeds, which are whole numbers. */
function seeded(...seeds) {
  let counter = seeds.reduce((mixed, seed) => stir((mixed ^ seed) + COUNTER_STEP), 0);
  return () => stir((counter = (counter + COUNTER_STEP) >>> 0)) / 2 ** 32;
}

/** Removes a random item from the list, and returns it. */
const takeAny = (items, chance) => items.splice(Math.floor(chance() * items.length), 1)[0];

function shuffled(items, chance) {
  const left = [...items];
  return items.map(() => takeAny(left, chance));
}
