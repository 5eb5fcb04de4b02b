/**
 * The page names its locale in this header of each request, and only then does the API translate. Every answer names
 * the locale of the background process in it.
 */
export const LOCALE_HEADER = "deskhand-locale";
