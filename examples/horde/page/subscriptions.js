// All that a player may watch. The lobby puts these in each ticket, and the page asks for them.

/** @import { Methods } from "../../../client/js/types/protocol.js" */
/** @typedef {Extract<Methods["subscribe"]["params"], {delta?: boolean}>} View */

export const heroes = [1, 2, 3, 4];
export const sight = 30;
export const scoreNames = ["lives", "wave", ...heroes.map((hero) => `gold ${hero}`)];

/** The heroes and the buildings, wherever they are. @type {View} */
export const boardView = {
  delta: true,
  fields: ["kind", "motion", "data"],
  where: { team: [1, 2] },
};

/** @param {number} hero @returns {View} */
export const sightView = (hero) => ({
  delta: true,
  fields: ["kind", "hp", "motion"],
  where: { near: { id: hero, radius: sight } },
  kinds: ["emit", "death"],
});
