export const tape = {
  title: 'RunTape',
} as const
