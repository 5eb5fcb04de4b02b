// Each language's script is compiled with its own words in place of these: see ../page-script.ts.
export { page as words } from "../../messages/en/page.ts";
