-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_PlanRevision" (
    "runId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "markdown" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "complete" BOOLEAN NOT NULL,
    "size" INTEGER NOT NULL,
    "gaps" TEXT NOT NULL,
    "locations" TEXT NOT NULL,
    "files" TEXT NOT NULL,
    "companions" TEXT NOT NULL,
    "taskNames" TEXT NOT NULL,
    "amendmentReason" TEXT,
    "submittedBy" TEXT NOT NULL,
    "ownerId" TEXT,
    "seq" INTEGER NOT NULL,
    "createdAt" DATETIME NOT NULL,

    PRIMARY KEY ("runId", "number"),
    CONSTRAINT "PlanRevision_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
INSERT INTO "new_PlanRevision" ("amendmentReason", "companions", "complete", "createdAt", "files", "gaps", "hash", "locations", "markdown", "number", "ownerId", "runId", "seq", "submittedBy", "taskNames") SELECT "amendmentReason", "companions", "complete", "createdAt", "files", "gaps", "hash", "locations", "markdown", "number", "ownerId", "runId", "seq", "submittedBy", "taskNames" FROM "PlanRevision";
DROP TABLE "PlanRevision";
ALTER TABLE "new_PlanRevision" RENAME TO "PlanRevision";
CREATE TABLE "new_Run" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "searchTitle" TEXT NOT NULL,
    "modeId" TEXT NOT NULL,
    "modeDefaulted" BOOLEAN NOT NULL,
    "sessionKey" TEXT,
    "client" TEXT,
    "startedBy" TEXT NOT NULL,
    "branch" TEXT,
    "base" TEXT,
    "headCommit" TEXT,
    "branchPending" BOOLEAN NOT NULL DEFAULT false,
    "phase" TEXT NOT NULL,
    "actId" TEXT,
    "actExpiresAt" DATETIME,
    "lastActId" TEXT,
    "returnReason" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "revisionComplete" BOOLEAN NOT NULL DEFAULT false,
    "verdict" TEXT,
    "attention" TEXT,
    "handoffId" TEXT,
    "handoffOpen" BOOLEAN NOT NULL DEFAULT false,
    "handoffCount" INTEGER NOT NULL DEFAULT 0,
    "requestedLanguage" TEXT,
    "changeCount" INTEGER NOT NULL DEFAULT 0,
    "violationCount" INTEGER NOT NULL DEFAULT 0,
    "openDriftCount" INTEGER NOT NULL DEFAULT 0,
    "waitingFor" TEXT,
    "waitingSince" DATETIME,
    "hasWork" BOOLEAN NOT NULL DEFAULT false,
    "workingMs" REAL NOT NULL DEFAULT 0,
    "waitingMs" REAL NOT NULL DEFAULT 0,
    "seq" INTEGER NOT NULL,
    "headHash" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Run_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Run_modeId_fkey" FOREIGN KEY ("modeId") REFERENCES "Mode" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
INSERT INTO "new_Run" ("actExpiresAt", "actId", "attention", "base", "branch", "changeCount", "client", "createdAt", "handoffCount", "handoffId", "handoffOpen", "hasWork", "headCommit", "headHash", "id", "lastActId", "modeDefaulted", "modeId", "openDriftCount", "phase", "projectId", "returnReason", "revision", "revisionComplete", "seq", "sessionKey", "startedBy", "title", "updatedAt", "verdict", "violationCount", "waitingFor", "waitingMs", "waitingSince", "workingMs") SELECT "actExpiresAt", "actId", "attention", "base", "branch", "changeCount", "client", "createdAt", "handoffCount", "handoffId", "handoffOpen", "hasWork", "headCommit", "headHash", "id", "lastActId", "modeDefaulted", "modeId", "openDriftCount", "phase", "projectId", "returnReason", "revision", "revisionComplete", "seq", "sessionKey", "startedBy", "title", "updatedAt", "verdict", "violationCount", "waitingFor", "waitingMs", "waitingSince", "workingMs" FROM "Run";
DROP TABLE "Run";
ALTER TABLE "new_Run" RENAME TO "Run";
CREATE INDEX "Run_createdAt_id_idx" ON "Run"("createdAt", "id");
CREATE INDEX "Run_hasWork_createdAt_id_idx" ON "Run"("hasWork", "createdAt", "id");
CREATE INDEX "Run_projectId_createdAt_id_idx" ON "Run"("projectId", "createdAt", "id");
CREATE INDEX "Run_projectId_branch_idx" ON "Run"("projectId", "branch");
CREATE INDEX "Run_waitingSince_idx" ON "Run"("waitingSince");
CREATE INDEX "Run_actExpiresAt_idx" ON "Run"("actExpiresAt");
CREATE INDEX "Run_branchPending_idx" ON "Run"("branchPending");
CREATE UNIQUE INDEX "Run_projectId_sessionKey_key" ON "Run"("projectId", "sessionKey");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
