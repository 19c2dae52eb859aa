// What a student has entered in each kind of field. Entries are plain JSON, kept by field id.

/** @typedef {Record<string, any>} Entries */
/** @typedef {{relation: string, value: string, upper: string}} RangeEntry */

/** @type {Record<string, string>} An inequality's relations, and how the chooser shows them. */
export const RELATIONS = {
  "<": "<",
  "<=": "≤",
  ">=": "≥",
  ">": ">",
  between: "strictly between",
  "between=": "between, ends included",
};

export const MAX_BOUNDARIES = 8;

/** @param {unknown} value */
const text = (value) => (typeof value === "string" ? value : "");

/** @type {(list: any, length: number) => string[]} */
const texts = (list, length) => Array.from({ length }, (_, index) => text(list?.[index]));

/** @type {Record<string, (field: any, saved: any) => any>} */
const SHAPES = {
  NumberField: (_, saved) => text(saved),
  ChoiceField: (field, saved) => (Number.isInteger(saved) && field.options[saved] ? saved : ""),
  DecisionsField: (field, saved) =>
    Object.fromEntries(Object.keys(field.answer).map((value) => [value, text(saved?.[value])])),
  RuleField: (_, saved) => {
    const count = Array.isArray(saved?.boundaries) ? saved.boundaries.length : 0;
    const boundaries = texts(saved?.boundaries, Math.min(count, MAX_BOUNDARIES));
    return { boundaries, actions: texts(saved?.actions, boundaries.length + 1) };
  },
  RangeField: (_, saved) => ({
    relation: Object.hasOwn(RELATIONS, text(saved?.relation)) ? saved.relation : "",
    value: text(saved?.value),
    upper: text(saved?.upper),
  }),
  FitField: (field, saved) => texts(saved, field.example.length),
};

/**
 * The field's entry in full, with "" for whatever is missing or, in an imported file, malformed.
 * @param {any} field
 * @param {Entries} entries
 */
export function entryOf(field, entries) {
  return SHAPES[field.kind](field, entries[field.id]);
}

/** @type {<Field = any>(task: {parts: {fields: Field[]}[]}) => Field[]} Of a task or of its marks, in order. */
export const fieldsIn = (task) => task.parts.flatMap((part) => part.fields);
