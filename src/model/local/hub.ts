import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Failure, UsageError, unlessMissing } from "../../platform/errors.ts";
import { type Checksum, download, get, type Transfer, withDownloadLock } from "./download.ts";

interface HubFile {
  rfilename: string;
  lfs?: Checksum;
}

const HUB_NAME = /^(\w[\w.-]*\/\w[\w.-]*)(?::([\w.-]+))?$/;
const USUAL_QUANTISATION = "Q4_K_M";

/** The file of `OWNER/REPOSITORY[:QUANTISATION]`. It is downloaded once, and needs no network after that. */
export async function hubModel(name: string, home: string, transfer: Transfer): Promise<string> {
  const [, repository, wanted] = HUB_NAME.exec(name) ?? [];
  if (!repository) throw new UsageError("model.bad_local_name", { name });
  const folder = join(home, "models", repository.replace("/", "--"));
  const have = choose(unlessMissing(() => readdirSync(folder)) ?? [], wanted);
  if (have) return join(folder, have);

  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  return withDownloadLock(folder, repository, async () => {
    const listing = await get(`${hub}/api/models/${repository}?blobs=true`, transfer);
    const { siblings = [] }: { siblings?: HubFile[] } = await listing.json();
    const files = siblings.map(({ rfilename }) => rfilename);
    const file = siblings.find(({ rfilename }) => rfilename === choose(files, wanted));
    if (!file)
      throw new UsageError("model.no_quantisation", { repository, wanted: wanted ?? USUAL_QUANTISATION, files });
    const path = join(folder, basename(file.rfilename));
    await download(`${hub}/${repository}/resolve/main/${file.rfilename}`, path, file.lfs, transfer);
    return path;
  }).catch((error) => {
    const outOfReach = ["model.download_unreachable", "model.download_refused"].includes(error?.code);
    throw outOfReach ? new Failure("model.hub_failed", { cause: error }) : error;
  });
}

function choose(files: string[], wanted: string | undefined): string | undefined {
  const models = files.filter((file) => /\.gguf$/i.test(file) && !/mmproj|-of-\d{5}/.test(file));
  const tag = (wanted ?? USUAL_QUANTISATION).toLowerCase().replace(/\.gguf$/, "");
  const match = models.find((file) => `-${file.toLowerCase()}`.split(`${tag}.gguf`)[0]?.match(/[-./]$/));
  return match ?? (!wanted && models.length === 1 ? models[0] : undefined);
}
