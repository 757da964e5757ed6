-- CreateTable
CREATE TABLE "PlanWords" (
    "runId" TEXT NOT NULL PRIMARY KEY,
    "words" TEXT NOT NULL,
    CONSTRAINT "PlanWords_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Act" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "revisionHash" TEXT NOT NULL,
    "files" TEXT NOT NULL,
    "exceptions" TEXT NOT NULL DEFAULT '[]',
    "note" TEXT,
    "approverId" TEXT NOT NULL,
    "approverName" TEXT NOT NULL,
    "approverEmail" TEXT NOT NULL,
    "via" TEXT NOT NULL,
    "followUps" BOOLEAN NOT NULL DEFAULT false,
    "request" TEXT,
    "seq" INTEGER NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "endedAt" DATETIME,
    "endReason" TEXT,
    "deliveredAt" DATETIME,
    CONSTRAINT "Act_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
INSERT INTO "new_Act" ("approverEmail", "approverId", "approverName", "createdAt", "deliveredAt", "endReason", "endedAt", "expiresAt", "files", "followUps", "id", "note", "request", "revision", "revisionHash", "runId", "seq", "via") SELECT "approverEmail", "approverId", "approverName", "createdAt", "deliveredAt", "endReason", "endedAt", "expiresAt", "files", "followUps", "id", "note", "request", "revision", "revisionHash", "runId", "seq", "via" FROM "Act";
DROP TABLE "Act";
ALTER TABLE "new_Act" RENAME TO "Act";
CREATE INDEX "Act_runId_seq_idx" ON "Act"("runId", "seq");
CREATE INDEX "Act_createdAt_idx" ON "Act"("createdAt");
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
    "followUp" TEXT,
    "guessedFiles" TEXT NOT NULL DEFAULT '[]',
    "questions" TEXT NOT NULL DEFAULT '[]',
    "editOf" INTEGER,
    "submittedBy" TEXT NOT NULL,
    "ownerId" TEXT,
    "seq" INTEGER NOT NULL,
    "createdAt" DATETIME NOT NULL,

    PRIMARY KEY ("runId", "number"),
    CONSTRAINT "PlanRevision_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
INSERT INTO "new_PlanRevision" ("amendmentReason", "companions", "complete", "createdAt", "files", "followUp", "gaps", "guessedFiles", "hash", "locations", "markdown", "number", "ownerId", "runId", "seq", "size", "submittedBy", "taskNames") SELECT "amendmentReason", "companions", "complete", "createdAt", "files", "followUp", "gaps", "guessedFiles", "hash", "locations", "markdown", "number", "ownerId", "runId", "seq", "size", "submittedBy", "taskNames" FROM "PlanRevision";
DROP TABLE "PlanRevision";
ALTER TABLE "new_PlanRevision" RENAME TO "PlanRevision";
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
