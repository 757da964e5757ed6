/** Apart from the other errors, so that code which only needs `modeOf` does not carry them all. */
export const modes = {
  unknown: 'Unknown mode {mode}. The known modes are: {known}.',
} as const
