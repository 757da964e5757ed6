-- AlterTable
ALTER TABLE "Token" ADD COLUMN "expiresAt" DATETIME;
ALTER TABLE "Token" ADD COLUMN "warnedAt" DATETIME;

-- CreateTable
CREATE TABLE "ProjectMember" (
    "projectId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,

    PRIMARY KEY ("projectId", "userId"),
    CONSTRAINT "ProjectMember_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "ProjectMember_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Approval" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "userId" TEXT NOT NULL,
    "changesRequested" BOOLEAN NOT NULL DEFAULT false,
    "files" TEXT NOT NULL,
    "exceptions" TEXT NOT NULL,
    "note" TEXT,
    "followUps" BOOLEAN NOT NULL,
    "actId" TEXT,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Approval_actId_fkey" FOREIGN KEY ("actId") REFERENCES "Act" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Approval_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Approval_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ReviewRequest" (
    "runId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,

    PRIMARY KEY ("runId", "userId"),
    CONSTRAINT "ReviewRequest_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "ReviewRequest_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "PushSubscription" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "userId" TEXT NOT NULL,
    "sessionId" TEXT,
    "endpoint" TEXT NOT NULL,
    "publicKey" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "language" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "PushSubscription_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "PushMessage" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "subscriptionId" TEXT NOT NULL,
    "projectId" TEXT,
    "body" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "nextAttemptAt" DATETIME NOT NULL,
    CONSTRAINT "PushMessage_subscriptionId_fkey" FOREIGN KEY ("subscriptionId") REFERENCES "PushSubscription" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- AlterTable
ALTER TABLE "Act" ADD COLUMN "otherApprovers" TEXT NOT NULL DEFAULT '[]';

-- AlterTable
DROP INDEX "PasswordAttempt_since_idx";
ALTER TABLE "PasswordAttempt" RENAME COLUMN "since" TO "nextAt";
CREATE INDEX "PasswordAttempt_nextAt_idx" ON "PasswordAttempt"("nextAt");

-- AlterTable
ALTER TABLE "Project" ADD COLUMN "overrides" TEXT;
ALTER TABLE "Project" ADD COLUMN "restricted" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Project" ADD COLUMN "archivedAt" DATETIME;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN "ownerId" TEXT CONSTRAINT "Run_ownerId_fkey" REFERENCES "User" ("id") ON DELETE SET NULL ON UPDATE CASCADE;
ALTER TABLE "Run" ADD COLUMN "approvalCount" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Run" ADD COLUMN "removedAt" DATETIME;
CREATE INDEX "Run_ownerId_createdAt_id_idx" ON "Run"("ownerId", "createdAt", "id");
CREATE INDEX "Run_removedAt_idx" ON "Run"("removedAt");

-- CreateIndex
CREATE INDEX "Approval_actId_idx" ON "Approval"("actId");
CREATE INDEX "Approval_runId_revision_idx" ON "Approval"("runId", "revision");

-- CreateIndex
CREATE UNIQUE INDEX "PushSubscription_endpoint_key" ON "PushSubscription"("endpoint");

-- CreateIndex
CREATE INDEX "PushSubscription_userId_idx" ON "PushSubscription"("userId");

-- CreateIndex
CREATE INDEX "PushMessage_nextAttemptAt_idx" ON "PushMessage"("nextAttemptAt");

-- CreateIndex
CREATE INDEX "Violation_runId_idx" ON "Violation"("runId");

-- A run's first event names the person who started it, or who owns the token that did.
UPDATE "Run" SET "ownerId" = (
    SELECT "User"."id" FROM "TapeEvent" JOIN "User" ON "User"."email" = json_extract("actor", '$.email')
    WHERE "tapeId" = "Run"."id" AND "TapeEvent"."seq" = 1
);

-- Until now, each Act that a person pressed was made by that one approval.
INSERT INTO "Approval" ("id", "runId", "revision", "userId", "files", "exceptions", "note", "followUps", "actId", "createdAt")
SELECT 'approval_' || substr("id", 5), "runId", "revision", "approverId", "files", "exceptions", "note", "followUps", "id", "createdAt"
FROM "Act" WHERE "via" IN ('browser', 'token', 'terminal') AND "approverId" IN (SELECT "id" FROM "User");
