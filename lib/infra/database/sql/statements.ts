// All of Actgate's hand-written SQL. Everything else uses Prisma. A statement belongs here only if every tool call runs it,
// where a Prisma query costs ten times its SQL, or if Prisma cannot express it.
// tests/services/sql.test.ts has both databases check each one against the schema.
import { AGENT_EVENT_TYPES } from '@/lib/domain/tape/kinds'
import type {
  Act,
  IdempotencyRecord,
  PlanRevision,
  Project,
  Run,
  TapeEvent,
  Task,
  Token,
  User,
} from '../models'
import { allRows, noRows, oneRow, rowLock } from './define'

export type LiveToken = Pick<
  Token,
  'id' | 'name' | 'projectId' | 'modes' | 'terminalAct' | 'machine' | 'lastUsedAt' | 'expiresAt' | 'userId'
> &
  Pick<User, 'email' | 'role'> & { userName: string; hiddenProjectId: string | null }

const LIVE_TOKEN = `
  SELECT t."id", t."name", t."projectId", t."modes", t."terminalAct", t."machine", t."lastUsedAt", t."expiresAt",
    t."userId", u."name" AS "userName", u."email", u."role",
    (SELECT p."id" FROM "Project" p WHERE p."id" = t."projectId" AND p."restricted" AND u."role" <> 'admin' AND NOT EXISTS
      (SELECT 1 FROM "ProjectMember" m WHERE m."projectId" = p."id" AND m."userId" = u."id")) AS "hiddenProjectId"
  FROM "Token" t JOIN "User" u ON u."id" = t."userId"
  WHERE t."revokedAt" IS NULL AND u."removedAt" IS NULL`
export const tokenByHash = oneRow<[hash: string], LiveToken>(`${LIVE_TOKEN} AND t."hash" = ?`)
export const tokenById = oneRow<[id: string], LiveToken>(`${LIVE_TOKEN} AND t."id" = ?`)
export const personById = oneRow<[id: string], Pick<User, 'id' | 'name' | 'email'>>(
  `SELECT "id", "name", "email" FROM "User" WHERE "id" = ?`,
)

export const idempotentResult = oneRow<
  [callerId: string, key: string],
  Pick<IdempotencyRecord, 'requestHash' | 'outcome'>
>(`SELECT "requestHash", "outcome" FROM "IdempotencyRecord" WHERE "callerId" = ? AND "key" = ?`)

// Runs

const RUN = `SELECT * FROM "Run" WHERE "id" = ? AND "removedAt" IS NULL`
export const runById = oneRow<[id: string], Run>(RUN)
export const lockedRunById = oneRow<[id: string], Run>({
  sqlite: RUN,
  postgresql: `${RUN} FOR NO KEY UPDATE`,
})
export const projectOfRun = oneRow<[runId: string], Project>(
  `SELECT * FROM "Project" WHERE "id" = (SELECT "projectId" FROM "Run" WHERE "id" = ?)`,
)
export const projectById = oneRow<[id: string], Project>(`SELECT * FROM "Project" WHERE "id" = ?`)
export const revisionByNumber = oneRow<[runId: string, number: number], PlanRevision>(
  `SELECT * FROM "PlanRevision" WHERE "runId" = ? AND "number" = ?`,
)

// Acts

export const actById = oneRow<[id: string], Act>(`SELECT * FROM "Act" WHERE "id" = ?`)
/** The Act that was live at an event. Both numbers are that event's. */
export const actLiveAt = oneRow<
  [runId: string, seq: number, seq: number],
  Pick<Act, 'id' | 'files' | 'exceptions'>
>(`
  SELECT "id", "files", "exceptions"
  FROM (SELECT * FROM "Act" WHERE "runId" = ? AND "seq" < ? ORDER BY "seq" DESC LIMIT 1) AS "last"
  WHERE NOT EXISTS (SELECT 1 FROM "TapeEvent" AS "end" WHERE "tapeId" = "last"."runId"
    AND "eventType" = 'returned_to_plan' AND "end"."seq" > "last"."seq" AND "end"."seq" < ?)`)
/** Until an Act is delivered, the dashboard shows it as "approved, agent idle". */
export const markActDelivered = noRows<[now: Date, actId: string]>(
  `UPDATE "Act" SET "deliveredAt" = ? WHERE "id" = ? AND "deliveredAt" IS NULL`,
)

// Tasks

const IN_PROGRESS = `WHERE "runId" = ? AND "status" = 'in_progress'`
export const tasksOfRun = allRows<[runId: string], Task>(
  `SELECT * FROM "Task" WHERE "runId" = ? AND NOT "dropped" ORDER BY "position"`,
)
export const countEvidence = noRows<[count: number, runId: string]>(
  `UPDATE "Task" SET "evidenceCount" = "evidenceCount" + ? ${IN_PROGRESS}`,
)
export const countFailedEvidence = noRows<[runId: string, callSeq: number]>(
  `UPDATE "Task" SET "failedCount" = "failedCount" + 1 ${IN_PROGRESS} AND "statusSeq" < ?`,
)

// The tape

export const eventsBetween = allRows<[tapeId: string, after: number, last: number, limit: number], TapeEvent>(
  `SELECT * FROM "TapeEvent" WHERE "tapeId" = ? AND "seq" > ? AND "seq" <= ? ORDER BY "seq" LIMIT ?`,
)
/** The event, if it allowed a call and its run belongs to the project. */
export const permittingEvent = oneRow<[runId: string, seq: number, projectId: string], TapeEvent>(`
  SELECT "TapeEvent".* FROM "TapeEvent" JOIN "Run" ON "Run"."id" = "tapeId"
  WHERE "tapeId" = ? AND "TapeEvent"."seq" = ? AND "projectId" = ?
    AND "eventType" IN ('diff_policy_scope', 'command_allowed', 'call_watched')`)
/** Counts the events of one type in each group of `width` events. */
export const eventCounts = allRows<
  [tapeId: string, eventType: string, after: number, last: number, width: number],
  { seq: number; count: number }
>(`
  SELECT MIN("seq") AS "seq", CAST(COUNT(*) AS INTEGER) AS "count" FROM "TapeEvent"
  WHERE "tapeId" = ? AND "eventType" = ? AND "seq" > ? AND "seq" <= ?
  GROUP BY ("seq" - 1) / CAST(? AS INTEGER)`)

// Delivering events to an agent. Event 1 opens the tape, and is never delivered.

const AGENT_EVENTS = `FROM "TapeEvent" WHERE "tapeId" = ? AND "eventType" IN ('${AGENT_EVENT_TYPES.join("', '")}')`
const DELIVERY = `SELECT "seq" FROM "Delivery" WHERE "runId" = ? AND "readerId" = ?`
/** In no order and with no upper bound, because either makes SQLite walk that whole stretch of the tape. */
export const agentEventsAfter = allRows<[runId: string, after: number], TapeEvent>(
  `SELECT * ${AGENT_EVENTS} AND "seq" > ?`,
)
export const lastDelivered = oneRow<[runId: string, readerId: string], { seq: number }>(DELIVERY)
export const anUndeliveredEvent = oneRow<[runId: string, runId: string, readerId: string], { seq: number }>(
  `SELECT "seq" ${AGENT_EVENTS} AND "seq" > COALESCE((${DELIVERY}), 1) LIMIT 1`,
)
/** Creates the row if it is missing, and locks it either way. */
export const lockDelivery = noRows<[runId: string, readerId: string]>(`
  INSERT INTO "Delivery" ("runId", "readerId", "seq") VALUES (?, ?, 1)
  ON CONFLICT ("runId", "readerId") DO UPDATE SET "seq" = "Delivery"."seq"`)

// The audit

export type ViolationKey = [
  projectId: string,
  modeId: string,
  code: string,
  actorId: string,
  actorName: string,
  actorEmail: string | null,
]
const VIOLATION_KEY = `"projectId", "modeId", "code", "actorId", "actorName", "actorEmail"`
export const countInViolationGroup = noRows<
  [id: string, firstAt: string, occurredAt: string, newestId: string, ...ViolationKey]
>(`
  INSERT INTO "ViolationGroup" ("id", "firstAt", "occurredAt", "newestId", ${VIOLATION_KEY}, "unreviewed", "reviewed")
  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, 0)
  ON CONFLICT ("id") DO UPDATE SET "unreviewed" = "ViolationGroup"."unreviewed" + 1,
    "occurredAt" = excluded."occurredAt", "newestId" = excluded."newestId"`)
export const countInViolationTotal = noRows<[day: string, ...ViolationKey]>(`
  INSERT INTO "ViolationTotal" ("day", ${VIOLATION_KEY}, "unreviewed", "reviewed") VALUES (?, ?, ?, ?, ?, ?, ?, 1, 0)
  ON CONFLICT ("day", "projectId", "modeId", "code", "actorId") DO UPDATE SET "unreviewed" = "ViolationTotal"."unreviewed" + 1`)

// Locks and upkeep, which Prisma cannot express

export const lockProject = rowLock<[id: string]>(`SELECT 1 FROM "Project" WHERE "id" = ? FOR NO KEY UPDATE`)
export const keepWebhooks = rowLock<[projectId: string]>(
  `SELECT 1 FROM "Webhook" WHERE "projectId" = ? FOR KEY SHARE`,
)
export const keepSubscriptions = rowLock<[userId: string]>(
  `SELECT 1 FROM "PushSubscription" WHERE "userId" = ? FOR KEY SHARE`,
)
export const rewriteFile = noRows<[]>({ sqlite: 'VACUUM', postgresql: null })
export const emptyLog = oneRow<[], unknown>({ sqlite: 'PRAGMA wal_checkpoint(TRUNCATE)', postgresql: null })
