/** What came of giving a step to the model. */
export const heal = {
  "flows.healed": () => "The model chose this target, as the step's own is gone.",
  "flows.heal_found_nothing": () => "The model found nothing in its place.",
  "flows.heal_failed": ({ cause }: { cause: string }) => `It could not be healed: ${cause}`,
  "flows.heal_by_value": () => "It is not healed, since its target comes from a parameter.",
  "flows.heal_needs_expect": () => "It is not healed, since it has no expect that could prove another target right.",
  "flows.heal_budget": ({ limit }: { limit: number }) => `It is not healed, since a run heals at most ${limit} steps.`,
  "flows.heal_unproven": () =>
    "The model chose this target, as the step's own is gone. Nothing proved it right, so no patch is proposed.",
  "flows.patch_not_saved": ({ cause }: { cause: string }) =>
    `The step was done with a target that the model chose, but the patch could not be saved. ${cause}`,
  "flows.patch_waits": ({ patch, name }: { patch: string; name: string }) =>
    `The flow is unchanged. Review ${patch}, and apply it with: deskhand flow accept ${/\s/.test(name) ? `"${name}"` : name}`,
  "flows.no_patch": ({ file }: { file: string }) => `No patch waits for ${file}. "flow run --heal" proposes one.`,
  "flows.patch_stale": ({ patch }: { patch: string }) =>
    `${patch} does not fit the flow, which was edited since. Run the flow with --heal again.`,
  "flows.patch_applied": () => "Applied. The earlier text is kept as .bak beside each file.",
};
