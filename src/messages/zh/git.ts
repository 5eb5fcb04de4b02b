import type { git as english } from "../en/git.ts";
import type { Translated } from "../languages.ts";
import { list, quote } from "./words.ts";

export const git: Translated<typeof english> = {
  "git.filter_stays_on": ({ filter }) => `此仓库的配置中有一个无法禁用的过滤器：${filter}。请为它改名。`,
  "git.tree_elsewhere": ({ root }) => `此仓库的工作树位于别处：${root}。`,
  "git.outside_repository": ({ path, root }) => `${path} 不在仓库 ${root} 中。`,
  "git.unknown_ref": ({ ref }) => `${quote(ref)}不是此仓库的提交、分支或标签。`,
  "git.binary_file": ({ path }) => `${path} 是二进制文件。`,
  "git.no_changes": ({ paths }) => `未提交：${list(paths)} 没有更改（未修改、被忽略或路径有误）。`,
  "git.bad_branch_name": ({ name }) => `${quote(name)}不是有效的分支名。`,
  "git.branch_needs_name": () => "请用 name 指定新分支的名称。",
  "git.from_needs_create": () => "from 必须与 create 一起使用。",

  "git.ask_read": () => "通过 git 读取文件",
  "git.ask_commit": ({ count }) => `提交 ${count} 个文件`,
  "git.ask_switch": ({ name, isNew }) => `${isNew ? "创建并" : ""}切换到分支 ${name}`,
};
