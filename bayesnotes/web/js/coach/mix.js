// Draws the kind of task for "a mix".

/** The weakest family of a skill that is always missed comes up this much more often than the others. */
const LEAN = 6;

/**
 * Every family keeps a chance.
 * @template {{id: string}} Family
 * @param {Family[]} families
 * @param {{state: string, need: number, families: string[]}[]} skills
 * @param {number} lot from 0 up to, but not including, 1
 */
export function drawFamily(families, skills, lot) {
  const weights = families.map(({ id }) => {
    const shaky = skills.filter((skill) => skill.state === "shaky" && skill.families.includes(id));
    return 1 + LEAN * Math.max(0, ...shaky.map((skill) => skill.need / (1 + skill.families.indexOf(id)) ** 2));
  });
  let left = lot * weights.reduce((sum, weight) => sum + weight);
  return families.find((_, place) => (left -= weights[place]) < 0) ?? families[0];
}
