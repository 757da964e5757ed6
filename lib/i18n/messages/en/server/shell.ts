/** Why a shell command cannot be read. The hook carries this catalog, so keep it small. */
export const shell = {
  tooLarge: 'The command is larger than 1 MiB.',
  tooDeep: 'The command is nested more than {limit} deep.',
  commandRequired: 'command is required when kind is shell.',
} as const
