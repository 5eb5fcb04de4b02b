// Replays a flow that comes with Deskhand, with no model. It needs cmake-gui.
//   node flow.mjs SOURCE_FOLDER BUILD_FOLDER
import { DeskhandError, runFlow } from "deskhand";

const [source, build] = process.argv.slice(2);
try {
  const { steps } = await runFlow("cmake", {
    params: { source, build },
    whitelist: ["cmake-gui"],
    confirm: false,
    onStep: ({ status, summary }) => console.error(`${status}: ${summary}`),
  });
  console.log(`Configured in ${steps.length} steps.`);
} catch (error) {
  if (!(error instanceof DeskhandError)) throw error;
  console.error(`${error.code}: ${error.message}`);
  process.exitCode = 1;
}
