// What a request's own words say about it. These are guesses, so each errs towards leaving the model free.

const CHANGE =
  /\b(fix|mend|repair|add|change|set|update|rename|move|delete|remove|replace|implement|bump|raise|lower|enable|disable|correct|edit|refactor|insert|append)\b|修|改|添加|增加|加[上入到]|删|去掉|重命名|移动|替换|实现|设为|设置为/i;
/** These ask for a change only beside a word for code: "write a haiku" does not. */
const CREATE = /\b(create|write|make|convert|sort|turn|put)\b|新建|创建|写/i;
const CODE = /\w\.[a-z]{1,4}\b|\b(file|script|function|test|class|module|program)s?\b|文件|脚本|函数|测试|程序/i;
const NO_CHANGE = /\b(don['’]t|do not|without|never) (chang|edit|modif|touch|writ)|(不要|别|不用|无需)(修?改|动|写)/i;
const QUESTION =
  /^\s*(what|which|who|why|how|where|when|is|are|does|explain|describe|tell|summari[sz]e)\b|什么|哪|多少|如何|怎么|解释/i;
const FIX = /\b(fix|mend|repair|bug|crash(es)?|fails?)\b|Error\b|修[复好正]|报错|崩溃/i;
const ADD = /\b(add|append|insert|implement)\b|添加|增加|加[上入到个一]|实现/i;
const MOVE = /\b(renam|mov)(es?|ing)\b|重命名|改名|移/i;
const REMOVE = /\b(delete|remove|clean|clear|drop|erase|rid)\b|删|清|去掉|移除/i;
const REWRITE = /\b(rewrite|overwrite|shorten|simplify|translate)\b|重写|覆盖|简化|翻译/i;
const SCRIPT = /\b(write|create|make)\b[^.]{0,30}\ban? (\w+ ){0,2}script\b|(写|新建|创建).{0,20}脚本/i;
const RUN = /(^|[.,;] |\b(?:and|then|please) )(run|execute)\b|(^|[，。；并再请])(运行|执行)(?![^，。]*[时会])/i;
/** A small model loads tools at random, so it is offered one of ours only for words like these. */
const SERVER_WORDS: Record<string, RegExp> = {
  browser: /browse|web|site|https?:|url|page|网|浏览器|页/i,
  docs: /pdf|docx?\b|xlsx?\b|word\b|excel|document|文档|表格/i,
  git: /\bgit\b|commit|branch|diff|提交|分支/i,
  gui: /gui|window|screen|click|button|dialog|desktop|(^|\b(and|then|please) )(open|launch|type)\b|窗|屏|点击|按钮|界面|桌面|打开/i,
  kanban: /kanban|board|task|plan|看板|任务|计划/i,
  scheduler: /schedul|remind|every (day|hour|week)|daily|hourly|cron|job|later|tomorrow|定时|提醒|每[天周小]|明天/i,
};
const ABOUT_TESTS =
  /\b(add|write|create|update|rewrite|rename|delete|remove|change) (\w+ ){0,2}tests?\b(?! pass)|(写|添加|增加|更新|修改|删除).{0,4}测试(?!通过)/i;
const ABOUT_PASSING = /\b(pass|fail)|通过|失败/i;
const TEST_FILE =
  /(^|[\\/])(tests?|__tests__|spec|\w*testcases)([\\/]|$)|(^|[\\/])(test_[^\\/]*|conftest\.py|tests?\.\w+)$|[._-](test|spec)\.\w+$/i;
const NOT_TEXT = /\.(png|jpe?g|gif|webp|ico|pdf|zip|gz|exe|dll|so|pyc|db|docx|xlsx)$/i;
/** Text in backticks, and words that can only be names in code: snake_case, camelCase and calls. */
const CODE_NAME = /`([\w.]{3,60})`|\b([A-Za-z]\w*_\w+|[a-z]+[A-Z]\w*|[A-Za-z_]\w{2,}(?=\())/g;
const QUOTED = /["“「'`]([^\s"”」'`][^"”」'`\n]{1,59})["”」'`]/g;
const RENAME_IN_ENGLISH = /\brename\b.*?(?<![\w./])(\w+)[`'"()]* to [`'"]?(\w+)\b(?![./]\w)/i;
const RENAME_IN_CHINESE = /(?<![\w./])(\w+)[`”()\s]*(?:重命名|改名)为[`“\s]*(\w+)\b(?![./]\w)/;
const PATH = /[\w.~:/\\-]{1,200}\.\w{1,8}\b/g;

const hasChangeWords = (request: string): boolean =>
  CHANGE.test(request) || (CREATE.test(request) && CODE.test(request));

export const asksForChange = (request: string): boolean =>
  hasChangeWords(request) && !QUESTION.test(request) && !NO_CHANGE.test(request);
export const isQuestion = (request: string): boolean => QUESTION.test(request) && !hasChangeWords(request);
export const asksForFix = (request: string): boolean => FIX.test(request) && !ADD.test(request) && !MOVE.test(request);
export const asksToAdd = (request: string): boolean => ADD.test(request);
export const asksToMove = (request: string): boolean => MOVE.test(request);
/** Files get other names, and stay where they are. */
export const asksToRename = (request: string): boolean =>
  /\brenam|重命名|改名/i.test(request) && !/\b(mov|cop|into)|移|复制/i.test(request) && !REMOVE.test(request);
export const asksToRemove = (request: string): boolean => REMOVE.test(request);
export const asksToRewrite = (request: string): boolean => REWRITE.test(request);
export const asksForScript = (request: string): boolean => SCRIPT.test(request) && !QUESTION.test(request);
export const asksToRun = (request: string): boolean => RUN.test(request);
export const mayNeedServer = (request: string, server: string): boolean => SERVER_WORDS[server]?.test(request) ?? true;
export const isNotText = (path: string): boolean => NOT_TEXT.test(path);
/** Words that look like paths, whether or not there are such files. */
export const pathsIn = (request: string): string[] => request.match(PATH) ?? [];

/** Whether the path is a test, or a folder of tests, that the request does not ask to change. */
export function isTestToKeep(path: string, request: string): boolean {
  const isNamedForChange = filesNamedIn(request, [path]).length > 0 && !ABOUT_PASSING.test(request);
  return TEST_FILE.test(path) && !ABOUT_TESTS.test(request) && !isNamedForChange;
}

export function codeNamesIn(request: string): string[] {
  return [...new Set([...request.matchAll(CODE_NAME)].map(([, quoted, bare]) => (quoted ?? bare) as string))];
}

/** What the request may want replaced wherever it occurs. */
export function namesIn(request: string): string[] {
  const quoted = [...request.matchAll(QUOTED)].map(([, text]) => text as string);
  const replaced = /replace\b.*?(\w+) (?:to|with|by)\b/i.exec(request)?.[1] ?? [];
  return [...new Set([quoted, codeNamesIn(request), replaced, renamingIn(request)?.from ?? []].flat())];
}

/** The name in code that the request wants changed into another. A file's name has a dot, and is not one. */
export function renamingIn(request: string): { from: string; to: string } | undefined {
  const [, from, to] = RENAME_IN_ENGLISH.exec(request) ?? RENAME_IN_CHINESE.exec(request) ?? [];
  return from && to && !/\b(file|folder|directory|branch)\b|文件|目录/i.test(request) ? { from, to } : undefined;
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
