export const modes = {
  title: 'Modes',
} as const
