// What a request's own words say about it. These are guesses, so nothing is refused for good because of one.

const CHANGE =
  /\b(fix|mend|repair|add|create|write|make|change|set|update|rename|move|delete|remove|replace|implement|convert|sort|bump|raise|lower|turn|enable|disable|correct|edit|refactor|insert|append|put)\b|修|改|添加|增加|加上|加入|加到|新建|创建|写|删|去掉|重命名|移动|替换|实现|设为|设置为/i;
const QUESTION =
  /[?？]|^\s*(what|which|who|why|how|where|when|is|are|does|explain|describe|tell|show|list|summari[sz]e|review)\b|什么|哪|多少|吗|解释|说明/i;
const FIX = /\b(fix|mend|repair|bug|crash(es)?|fails?)\b|Error\b|修[复好正]|报错|崩溃/i;
const ADD = /\b(add|append|insert|implement)\b|添加|增加|加[上入到个一]|实现/i;
const MOVE = /\b(renam|mov)(e|ing)\b|重命名|改名|移/i;
const REMOVE = /\b(delete|remove|clean|clear|drop|erase|rid)\b|删|清|去掉|移除/i;
const REWRITE = /\b(rewrite|replace|overwrite|shorten|simplify|empty|only)\b|重写|替换|覆盖|简化|只/i;
const RUN = /(^|[.,;] |\b(?:and|then|please) )(run|execute)\b|(^|[，。；并再请])(运行|执行)(?![^，。]*[时会])/i;
/** A small model loads tools at random, so it is offered one of ours only for words like these. */
const SERVER_WORDS: Record<string, RegExp> = {
  browser: /browse|web|site|https?:|url|page|网|浏览器|页/i,
  docs: /pdf|docx?\b|xlsx?\b|word\b|excel|document|文档|表格/i,
  git: /\bgit\b|commit|branch|diff|提交|分支/i,
  gui: /gui|window|screen|click|button|dialog|desktop|\bapp|\bopen|\btype|窗|屏|点击|按钮|界面|桌面|打开/i,
  kanban: /kanban|board|task|plan|看板|任务|计划/i,
  scheduler: /schedul|every|daily|hourly|cron|job|later|tomorrow|定时|每|明天/i,
};
const ABOUT_TESTS =
  /\b(add|write|create|update|rewrite|rename|delete|remove|change)\b[^.]{0,40}\btests?\b|(写|添加|增加|更新|修改|删除).{0,12}测试/i;
const TEST_FILE =
  /(^|[\\/])(tests?|__tests__|spec|\w*testcases)[\\/]|(^|[\\/])(test_[^\\/]*|conftest\.py|tests?\.\w+)$|[._-](test|spec)\.\w+$/i;
const NOT_TEXT = /\.(png|jpe?g|gif|webp|ico|pdf|zip|gz|exe|dll|so|pyc|db|docx|xlsx)$/i;
/** Text in backticks, and words that can only be names in code: snake_case, camelCase and calls. */
const CODE_NAME = /`([\w.]{3,60})`|\b([A-Za-z]\w*_\w+|[a-z]+[A-Z]\w*|[A-Za-z_]\w{2,}(?=\())/g;
const QUOTED = /["“「'`]([^\s"”」'`][^"”」'`\n]{1,59})["”」'`]/g;

export const asksForChange = (request: string): boolean => CHANGE.test(request) && !QUESTION.test(request);
export const isQuestion = (request: string): boolean => QUESTION.test(request) && !CHANGE.test(request);
export const asksToAdd = (request: string): boolean => ADD.test(request);
export const asksForFix = (request: string): boolean => FIX.test(request) && !ADD.test(request) && !MOVE.test(request);
export const asksToMove = (request: string): boolean => MOVE.test(request);
export const asksToRemove = (request: string): boolean => REMOVE.test(request);
export const asksToRewrite = (request: string): boolean => REWRITE.test(request);
export const asksToRun = (request: string): boolean => RUN.test(request);
export const mayNeedServer = (request: string, server: string): boolean => SERVER_WORDS[server]?.test(request) ?? true;
export const asksToChangeTests = (request: string): boolean => ABOUT_TESTS.test(request);
export const isNotText = (path: string): boolean => NOT_TEXT.test(path);
export const isTestFile = (path: string): boolean => TEST_FILE.test(path);

export function codeNamesIn(request: string): string[] {
  return [...new Set([...request.matchAll(CODE_NAME)].map(([, quoted, bare]) => (quoted ?? bare) as string))];
}

/** What the request may want replaced wherever it occurs. */
export function namesIn(request: string): string[] {
  const quoted = [...request.matchAll(QUOTED)].map(([, text]) => text as string);
  const renamed = /(?:rename|replace)\b.*?(\w+) (?:to|with|by)\b/i.exec(request)?.[1] ?? [];
  return [...new Set([quoted, codeNamesIn(request), renamed].flat())];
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
