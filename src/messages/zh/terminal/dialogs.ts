import type { dialogs as english } from "../../en/terminal/dialogs.ts";
import type { Translated } from "../../languages.ts";
import { list, spaced } from "../words.ts";

// No curly quotes inside the box: the classic Windows console draws them two columns wide, which breaks its border.
export const dialogs: Translated<typeof english> = {
  // Under a list or a field
  "terminal.type_to_search": () => "输入关键词搜索",
  "terminal.number_or_enter": () => "按数字或 Enter 选择",
  "terminal.arrows_move": () => "上下键移动",
  "terminal.esc_cancels": () => "Esc 取消",
  "terminal.enter_confirms": () => "Enter 确认",
  "terminal.word_typed": ({ word }) => `已输入“${word}”`,
  "terminal.keys_go_to_message": () => "你正在输入消息。要回答此问题，请先按向下键。",

  // Approvals
  "terminal.approve": ({ title }) => spaced`是否允许${title}？`,
  "terminal.always_allows": ({ rules }) => `若选择始终允许，范围为：${list(rules)}`,
  "terminal.yes_once": () => "是，仅此一次",
  "terminal.yes_always": () => "是，在本项目中始终允许",
  "terminal.no_and_why": () => "否，并说明原因",
  "terminal.yes_for_session": () => "是，在本次会话中允许",
  "terminal.edit_rule": () => "先修改规则",
  "terminal.what_instead": () => "你希望模型怎么做？（可不填）",
  "terminal.the_rule": () => "规则",
  "terminal.rule_pattern": ({ name }) => `${name} 的允许范围`,
  "terminal.about_rule": () => "* 匹配任意文本。留空则不保存规则。",

  // A server's form
  "terminal.server_asks": ({ server }) => `来自 ${server} 的提问`,
  "terminal.answer_server": ({ server }) => `是否回答 ${server} 的提问？`,
  "terminal.fill_in": () => "填写表单",
  "terminal.accept": () => "接受",
  "terminal.decline": () => "拒绝",
  "terminal.optional_field": ({ title }) => `${title}（可不填）`,
  "terminal.yes": () => "是",
  "terminal.no": () => "否",
  "terminal.skip": () => "跳过",
  "terminal.done": () => "完成",
  "terminal.field_required": () => "此项为必填项。",
  "terminal.question_not_shown": ({ server, cause }) => `无法显示 ${server} 的提问：${cause}`,

  // The end of planning
  "terminal.offer_plan": () => "是否按此计划执行？",
  "terminal.plan_with_edits": () => "是，自动接受编辑",
  "terminal.plan_with_questions": () => "是，每次编辑前先询问",
  "terminal.keep_planning": () => "否，继续规划",
  "terminal.go_ahead": () => "按计划执行。",
};
