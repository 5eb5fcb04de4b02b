import type { docs as english } from "../en/docs.ts";
import type { Translated } from "../languages.ts";

export const docs: Translated<typeof english> = {
  "docs.no_folders": () => "尚未配置文档文件夹。可以在 agent.config.yaml 的 docs.folders 中添加。",
  "docs.empty_query": () => "查询中没有可供搜索的文字或数字。",
  "docs.no_such_place": ({ path, sections, lastPage }) =>
    `${path} 共有 ${sections} 节，${lastPage ? `文本到第 ${lastPage} 页为止` : "没有分页"}。`,
  "docs.cannot_read": ({ path, cause }) => `无法读取 ${path}：${cause}`,
  "docs.indexing": ({ number, count, name, detail }) =>
    `正在建立索引（${number}/${count}）：${name}${detail ? `，${detail}` : ""}`,
  "docs.reading_page": ({ page, count }) => `第 ${page}/${count} 页`,

  "docs.unknown_format": () => "不是 Markdown、文本、HTML、PDF 或 Word 文件",
  "docs.not_a_file": () => "不是文件",
  "docs.too_large": ({ megabytes }) => `大小超过了 ${megabytes} MB`,
  "docs.binary": () => "是二进制文件，或不带 BOM 的 UTF-16 文件；请另存为 UTF-8",
  "docs.pdf_page_too_slow": ({ page, seconds }) => `读取第 ${page} 页超过了 ${seconds} 秒`,
  "docs.pdf_needs_password": () => "需要密码",
  "docs.pdf_damaged": ({ cause }) => `文件已损坏（${cause}）`,
  "docs.pdf_without_text": () => "其中没有文本，可能是扫描件；请先进行 OCR",
  "docs.word_old_or_locked": () => "设有密码，或是旧版 Word 格式；请另存为不带密码的 .docx",
  "docs.word_text_too_large": ({ megabytes }) => `文本解压后超过了 ${megabytes} MB`,
  "docs.not_word": () => "不是 Word 文档",
};
