// The one tokeniser. Pages and queries both pass through it, so `η`, `eta` and `\eta` meet.

const GREEK = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi
  rho sigma sigma tau upsilon phi chi psi omega`.split(/\s+/);

// TeX that only lays a formula out, or whose sign is not searched.
const LAYOUT =
  /\\(?:math[a-z]+|text[a-z]*|operatorname|[dt]?frac|left|right|[bB]igg?[lr]?|q?quad|[ln]eq?|cdot|in)(?![a-zA-Z])/g;

const FILLERS = new Set(
  `a about also an and are as at be been but by can could did do does for from get has have how i
  if in into is it its me my of on or s should so than that the their them then there these they
  this to us versus vs was we were what whats when where which who why will with would you your
  make makes just use def define definition explain explained explanation meaning please
  am auf bei beim das dem den der des die ein eine einem einen einer es fur fuer im ist man mit oder
  sind und vom von warum wie wird zu zum zur
  ich welche welcher welches wann wo wenn kann muss bedeutet bedeutung heisst gibt sich als aus
  nach erklaerung erklarung unterschied zwischen mir difference had any some really possible
  achievable moglich`.split(/\s+/),
);

// They shape a question, but say little about its subject.
const VAGUE = new Set(
  `happen need know work tell show find calculate compute look want go come give take put say
  still always every each both all only very much many more way thing good bad enough exactly
  actually like see stand used using called not no cant dont doesnt between out up after over
  formula measure single often before goes gets getting got means here now again something
  help able must allowed whole easy simple short quick other problem check back matter idea
  kommt geht braucht macht gilt immer genau`
    .split(/\s+/)
    .map(stem),
);

const SAME = new Map(
  Object.entries({ zero: "0", one: "1", two: "2", three: "3", four: "4", ii: "2", ell: "l", ast: "star", mid: "given" }),
);

const SYMBOLS = new Set([...GREEK.map(stem), "given", "star", "hat", "argmax", "argmin"]);

/**
 * The words of a text in their searched form, in order. Letters and digits part: `l01` is l, 01.
 * @param {string} text
 */
export function words(text) {
  const plain = text
    .replace(LAYOUT, " ")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\\hat[ {]*(\\[a-z]+|\p{L})/gu, "$1 \u0302")
    .replace(/\u0302|(?<=\b[a-z])hat\b(?<!that|what)/g, " hat ")
    .replace(/\p{M}/gu, "")
    .replace(/[∘°]|\\circ\b/g, " circle ")
    .replace(/\b0[.,]5\b|\b(?:one|a) half\b/g, "1/2")
    .replaceAll("ß", "ss")
    .replace(/[α-ω]/g, (letter) => ` ${GREEK[letter.charCodeAt(0) - "α".charCodeAt(0)]} `)
    .replace(/[|∣]/g, " given ")
    .replace(/(?<=[a-z][\^{]*)[*∗⋆](?![a-z\d])|(?<=\b[a-z])star\b/g, " star ")
    .replace(/(?<=\bwhat do.{1,60}) mean\W*$|\bdifference between\b/g, "")
    .replace(/\barg\s*(?=max|min)/g, "arg")
    .replace(/(?<=[a-z]{2})['’]s\b|(?<=n)['’](?=t\b)/g, "")
    .replace(/>=?|\\geq?\b/g, "≥")
    .replace(/(?<=[a-z]{3}) ?[/+] ?(?=[a-z]{3})/g, " ")
    .replace(/(?<=[+−=/_] ?|[(⸤])a\b(?! [a-z])|\ba(?= ?[+=/)])/g, "A"); // in a formula, no article
  const found = plain.match(/\p{L}+|\d+|[+/≥]/gu) ?? [];
  return found.filter((word) => !FILLERS.has(word)).map((word) => SAME.get(word) ?? stem(word));
}

/**
 * One form for British and American spelling, for ü and ue, and for the common endings.
 * It stops short of a full stemmer, which would take "marginal" for "margin".
 * @param {string} word
 */
function stem(word) {
  if (word.length < 4) return word;
  return word
    .replace(/([aou])e/g, "$1")
    .replace(/(?<=..[iy])z(?=e|ing|ation)/, "s")
    .replace(/(?<=...)our/, "or")
    .replace(/(?<=..)ie[sd]$/, "y")
    .replace(/(?<=..[^siu])s$/, "")
    .replace(/(?<=...)tre$/, "ter")
    .replace(/(?<=^[^aeiou][aeiou][^aeiouwxy])(?:ing|ed)$/, "e")
    .replace(/(?<=....)(?:ing|ed|e)$/, "")
    .replace(/(?<=...)ll$/, "l");
}

/**
 * Whether a word is part of a formula.
 * @param {string} word
 */
export function isSymbol(word) {
  return word.length === 1 || SYMBOLS.has(word) || /^\d\d$/.test(word);
}

/**
 * Whether a word says little about what is asked.
 * @param {string} word
 */
export function isVague(word) {
  return VAGUE.has(word);
}

/**
 * Each two neighbouring words as one term, which finds phrases. A formula has few different
 * letters, so its runs of three and four are terms too.
 * @param {string[]} list
 */
export function runs(list) {
  const found = [];
  for (let start = 0; start < list.length; start++) {
    for (let end = start + 2; end <= Math.min(start + 4, list.length); end++) {
      const run = list.slice(start, end);
      if (run.length > 2 && !run.every(isSymbol)) break;
      found.push(run.join(" "));
    }
  }
  return found;
}

/**
 * A text's letters and digits, with one space around each word. Unlike `words`, it keeps them all.
 * @param {string} text
 */
export function letters(text) {
  return ` ${text} `.toLowerCase().replace(/[^\p{L}\d]+/gu, " ");
}
