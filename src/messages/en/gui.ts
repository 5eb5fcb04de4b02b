export const gui = {};
