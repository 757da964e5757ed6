// Every model's row type, and the `Prisma` namespace of input types. Both dialects share them.
export type * from './generated/sqlite/client'
