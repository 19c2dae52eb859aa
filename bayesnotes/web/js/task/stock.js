// The tasks that the build wrote, by their family.

import { loadData } from "../site.js";

/** @type {(task: string) => string} A generated task's id starts with its family's. */
export const familyOf = (task) => task.slice(0, task.lastIndexOf("-"));

/** @type {(family: {id: string}) => Promise<any[]>} */
export const tasksOf = (family) => loadData(`tasks/${family.id}.json`);

/** @param {string[]} ids those of them that can be loaded are given */
export async function loadTasks(ids) {
  /** @type {{id: string}[]} */
  const families = await loadData("tasks/index.json").catch(() => []);
  const needed = [{ id: "lecture" }, ...families.filter(({ id }) => ids.map(familyOf).includes(id))];
  const tasks = await Promise.all(needed.map((family) => tasksOf(family).catch(() => [])));
  return tasks.flat().filter(({ id }) => ids.includes(id));
}
