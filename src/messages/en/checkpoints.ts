export const checkpoints = {};
