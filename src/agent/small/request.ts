// What a request's own words say about it. These are guesses, so nothing is refused for good because of one.

const CHANGE =
  /\b(fix|mend|repair|add|create|write|make|change|set|update|rename|move|delete|remove|replace|implement|convert|sort|bump|raise|lower|turn|enable|disable)\b|修复|修改|改|添加|增加|加上|新建|创建|写|删|重命名|移动|替换|实现|设为|设置为/i;
const QUESTION =
  /[?？]|^\s*(what|which|who|why|how|where|when|is|are|does|explain|describe|tell|show|list|summari[sz]e|review)\b|什么|哪|多少|吗|解释|说明/i;
const ABOUT_TESTS =
  /\b(add|write|create|update|rewrite|rename|delete|remove|change)\b[^.]{0,40}\btests?\b|(写|添加|增加|更新|修改|删除).{0,12}测试/i;
const TEST_FILE =
  /(^|[\\/])(tests?|__tests__|spec|\w*testcases)[\\/]|(^|[\\/])(test_[^\\/]*|conftest\.py|tests?\.\w+)$|[._-](test|spec)\.\w+$/i;
/** Text in backticks, and words that can only be names in code: snake_case, camelCase and calls. */
const CODE_NAME = /`([\w.]{3,60})`|\b([A-Za-z]\w*_\w+|[a-z]+[A-Z]\w*|[A-Za-z_]\w{2,}(?=\())/g;

export const asksForChange = (request: string): boolean => CHANGE.test(request) && !QUESTION.test(request);
export const asksToChangeTests = (request: string): boolean => ABOUT_TESTS.test(request);
export const isTestFile = (path: string): boolean => TEST_FILE.test(path);

export function codeNamesIn(request: string): string[] {
  return [...new Set([...request.matchAll(CODE_NAME)].map(([, quoted, bare]) => (quoted ?? bare) as string))];
}

/** The files that a text names, by their path or their last part, in the order in which it names them. */
export function filesNamedIn(text: string, files: readonly string[]): string[] {
  const plain = text.replaceAll("\\", "/").toLowerCase();
  const placeOf = (name: string): number =>
    plain.includes(name) ? plain.search(new RegExp(`(?<![\\w.-])${RegExp.escape(name)}(?![\\w-])`)) : -1;
  const lastPart = (file: string): string => file.slice(file.lastIndexOf("/") + 1);
  const byPath = files.filter((file) => placeOf(file.toLowerCase()) >= 0);
  const taken = new Set(byPath.map(lastPart));
  const byName = files.filter((file) => !taken.has(lastPart(file)) && placeOf(lastPart(file).toLowerCase()) >= 0);
  return [...byPath, ...byName].sort((a, b) => placeOf(lastPart(a).toLowerCase()) - placeOf(lastPart(b).toLowerCase()));
}
