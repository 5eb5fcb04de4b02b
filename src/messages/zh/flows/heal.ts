import type { heal as english } from "../../en/flows/heal.ts";
import type { Translated } from "../../languages.ts";
import { word } from "../words.ts";

export const heal: Translated<typeof english> = {
  "flows.healed": () => "步骤原来的目标已不存在，此目标由模型选定。",
  "flows.heal_found_nothing": () => "模型也没有找到可替代的目标。",
  "flows.heal_failed": ({ cause }) => `自动修复失败：${cause}`,
  "flows.heal_by_value": () => "此步骤的目标来自参数，因此不做自动修复。",
  "flows.heal_needs_expect": () => "此步骤没有 expect，无法验证新目标是否正确，因此不做自动修复。",
  "flows.heal_budget": ({ limit }) => `每次运行最多自动修复 ${limit} 个步骤，已达上限。`,
  "flows.heal_unproven": () => "步骤原来的目标已不存在，此目标由模型选定。由于未能验证它是否正确，没有生成补丁。",
  "flows.patch_not_saved": ({ cause }) => `已用模型选定的目标完成此步骤，但补丁未能保存。${cause}`,
  "flows.patch_waits": ({ patch, name }) =>
    `流程文件尚未改动。请检查 ${patch}，确认无误后用此命令应用：deskhand flow accept ${word(name)}`,
  "flows.no_patch": ({ file }) => `${file} 没有待应用的补丁。补丁由 flow run --heal 生成。`,
  "flows.patch_stale": ({ patch }) => `流程后来被修改过，${patch} 已无法应用。请加上 --heal 重新运行流程。`,
  "flows.patch_applied": () => "补丁已应用。原文件已在同一位置备份为 .bak。",
};
