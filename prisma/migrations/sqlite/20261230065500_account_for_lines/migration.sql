-- AlterTable
ALTER TABLE "Change" ADD COLUMN "branch" TEXT;
ALTER TABLE "Change" ADD COLUMN "notBefore" DATETIME;
ALTER TABLE "Change" ADD COLUMN "workTree" TEXT;

-- AlterTable
ALTER TABLE "ChangeFile" ADD COLUMN "addedLines" TEXT;
ALTER TABLE "ChangeFile" ADD COLUMN "bridge" TEXT;
ALTER TABLE "ChangeFile" ADD COLUMN "removedLines" TEXT;
ALTER TABLE "ChangeFile" ADD COLUMN "undoneBy" TEXT;

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Claim" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "runId" TEXT,
    "path" TEXT NOT NULL,
    "oldBlob" TEXT,
    "newBlob" TEXT,
    "oldMode" TEXT,
    "newMode" TEXT,
    "oldPath" TEXT,
    "addedLines" TEXT,
    "removedLines" TEXT,
    "partial" BOOLEAN NOT NULL DEFAULT false,
    "branch" TEXT,
    "head" TEXT,
    "changedAt" DATETIME,
    "claimedBy" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL
);
INSERT INTO "new_Claim" ("claimedBy", "createdAt", "id", "newBlob", "newMode", "oldBlob", "path", "projectId", "runId") SELECT "claimedBy", "createdAt", "id", "newBlob", "newMode", "oldBlob", "path", "projectId", "runId" FROM "Claim";
DROP TABLE "Claim";
ALTER TABLE "new_Claim" RENAME TO "Claim";
CREATE INDEX "Claim_projectId_path_idx" ON "Claim"("projectId", "path");
CREATE TABLE "new_Task" (
    "runId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "source" TEXT NOT NULL,
    "dropped" BOOLEAN NOT NULL DEFAULT false,
    "status" TEXT NOT NULL,
    "note" TEXT,
    "statusSince" DATETIME NOT NULL,
    "statusSeq" INTEGER NOT NULL,
    "workingMs" REAL NOT NULL DEFAULT 0,
    "waitingMs" REAL NOT NULL DEFAULT 0,
    "spans" TEXT NOT NULL,
    "evidenceCount" INTEGER NOT NULL DEFAULT 0,
    "failedCount" INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY ("runId", "number"),
    CONSTRAINT "Task_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
INSERT INTO "new_Task" ("dropped", "evidenceCount", "name", "note", "number", "position", "runId", "source", "spans", "status", "statusSeq", "statusSince", "waitingMs", "workingMs") SELECT "dropped", "evidenceCount", "name", "note", "number", "position", "runId", "source", "spans", "status", "statusSeq", "statusSince", "waitingMs", "workingMs" FROM "Task";
DROP TABLE "Task";
ALTER TABLE "new_Task" RENAME TO "Task";
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
