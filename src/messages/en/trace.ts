/** The words of the trace page. */
export const trace = {};
