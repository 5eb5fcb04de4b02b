const SMALL_WORDS =
  "the|an?|is|are|was|were|be|not|no|of|to|with|it|its|has|have|cannot|and|or|for|in|on|at|that|this|you|your";
/** Two words in a row, of which one holds an English sentence together. */
const ENGLISH = new RegExp(`(?<![\\w./-])(?:(?:${SMALL_WORDS}) [a-z]+|[a-z]+ (?:${SMALL_WORDS}))(?![\\w/-])`, "i");

/** The lines of a text that hold English prose. Commands, flags, names and the status `not run` do not count. */
export const englishIn = (text) =>
  text.split("\n").filter((line) => ENGLISH.test(line.replace(/deskhand [ -~]*|\bnot run(?! ?[a-z])/g, "")));
