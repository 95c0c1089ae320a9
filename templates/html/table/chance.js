"use strict";
// Seeded chance for the practice tables: a counter, stirred by multiplications.
const COUNTER_STEP = 0x9e3779b9;

function stir(bits) {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** Numbers from 0 up to 1 that depend only on where the counter starts. */
const chanceFrom = (counter) => () => stir((counter = (counter + COUNTER_STEP) >>> 0)) / 2 ** 32;
