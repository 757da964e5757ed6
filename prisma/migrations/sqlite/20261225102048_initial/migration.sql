-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" TEXT NOT NULL DEFAULT 'viewer',
    "removedAt" DATETIME,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" DATETIME,
    "refreshTokenExpiresAt" DATETIME,
    "scope" TEXT,
    "password" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "email" TEXT,
    "role" TEXT NOT NULL,
    "createdBy" TEXT,
    "createdAt" DATETIME NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "usedAt" DATETIME,
    "revokedAt" DATETIME
);

-- CreateTable
CREATE TABLE "PasswordAttempt" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "count" INTEGER NOT NULL,
    "since" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "hash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "projectId" TEXT,
    "modes" TEXT,
    "terminalAct" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL,
    "lastUsedAt" DATETIME,
    "revokedAt" DATETIME,
    CONSTRAINT "Token_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Token_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Project" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "repositoryPath" TEXT,
    "policy" TEXT NOT NULL,
    "policyVersion" INTEGER NOT NULL DEFAULT 1,
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Mode" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "description" TEXT NOT NULL,
    "builtIn" BOOLEAN NOT NULL,
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "searchTitle" TEXT NOT NULL,
    "modeId" TEXT NOT NULL,
    "modeDefaulted" BOOLEAN NOT NULL,
    "sessionKey" TEXT,
    "previousRunId" TEXT,
    "swappedForId" TEXT,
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

-- CreateTable
CREATE TABLE "PlanRevision" (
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

-- CreateTable
CREATE TABLE "Act" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "revisionHash" TEXT NOT NULL,
    "files" TEXT NOT NULL,
    "note" TEXT,
    "approverId" TEXT NOT NULL,
    "approverName" TEXT NOT NULL,
    "approverEmail" TEXT NOT NULL,
    "via" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "endedAt" DATETIME,
    "endReason" TEXT,
    "deliveredAt" DATETIME,
    CONSTRAINT "Act_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Task" (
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

    PRIMARY KEY ("runId", "number"),
    CONSTRAINT "Task_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Handoff" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "feedbackFromExecute" TEXT NOT NULL,
    "answeredByRevision" INTEGER,
    "dismissedBy" TEXT,
    "dismissalReason" TEXT,
    "seq" INTEGER NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Handoff_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Change" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "source" TEXT NOT NULL,
    "commit" TEXT,
    "parentCommit" TEXT,
    "message" TEXT,
    "actId" TEXT,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Change_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ChangeFile" (
    "changeId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "oldPath" TEXT,
    "status" TEXT NOT NULL,
    "attribution" TEXT NOT NULL,
    "resolution" TEXT,
    "oldBlob" TEXT,
    "newBlob" TEXT,
    "oldMode" TEXT,
    "newMode" TEXT,
    "binary" BOOLEAN NOT NULL,
    "additions" INTEGER NOT NULL,
    "deletions" INTEGER NOT NULL,
    "patch" TEXT,

    PRIMARY KEY ("changeId", "path"),
    CONSTRAINT "ChangeFile_changeId_fkey" FOREIGN KEY ("changeId") REFERENCES "Change" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RunBranch" (
    "branch" TEXT NOT NULL,
    "runId" TEXT NOT NULL,

    PRIMARY KEY ("branch", "runId"),
    CONSTRAINT "RunBranch_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Claim" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "runId" TEXT,
    "path" TEXT NOT NULL,
    "oldBlob" TEXT,
    "newBlob" TEXT,
    "newMode" TEXT,
    "claimedBy" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "BranchCheck" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "branch" TEXT,
    "base" TEXT NOT NULL,
    "head" TEXT NOT NULL,
    "strict" BOOLEAN NOT NULL,
    "passed" BOOLEAN NOT NULL,
    "runIds" TEXT NOT NULL,
    "files" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Reply" (
    "runId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "text" TEXT NOT NULL,

    PRIMARY KEY ("runId", "seq"),
    CONSTRAINT "Reply_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Delivery" (
    "runId" TEXT NOT NULL,
    "readerId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,

    PRIMARY KEY ("runId", "readerId"),
    CONSTRAINT "Delivery_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "TapeEvent" (
    "tapeId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "timestamp" TEXT NOT NULL,
    "eventType" TEXT NOT NULL,
    "actor" TEXT NOT NULL,
    "details" TEXT NOT NULL,
    "prevHash" TEXT NOT NULL,
    "hash" TEXT NOT NULL,

    PRIMARY KEY ("tapeId", "seq")
);

-- CreateTable
CREATE TABLE "Violation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "runId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "groupId" TEXT NOT NULL,
    "occurredAt" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "modeId" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "actorEmail" TEXT,
    "operation" TEXT NOT NULL,
    "command" TEXT,
    "paths" TEXT NOT NULL,
    "pathCount" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "reviewedAt" TEXT,
    "reviewedBy" TEXT,
    "reviewNote" TEXT
);

-- CreateTable
CREATE TABLE "ViolationGroup" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "modeId" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "actorEmail" TEXT,
    "firstAt" TEXT NOT NULL,
    "occurredAt" TEXT NOT NULL,
    "newestId" TEXT NOT NULL,
    "unreviewed" INTEGER NOT NULL,
    "reviewed" INTEGER NOT NULL
);

-- CreateTable
CREATE TABLE "ViolationTotal" (
    "day" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "modeId" TEXT NOT NULL,
    "code" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "actorEmail" TEXT,
    "unreviewed" INTEGER NOT NULL,
    "reviewed" INTEGER NOT NULL,

    PRIMARY KEY ("day", "projectId", "modeId", "code", "actorId")
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "secret" TEXT,
    "enabled" BOOLEAN NOT NULL DEFAULT true,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Webhook_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "WebhookDelivery" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "webhookId" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "runId" TEXT,
    "body" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "nextAttemptAt" DATETIME,
    "lastAttemptAt" DATETIME,
    "responseStatus" INTEGER,
    "error" TEXT,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "WebhookDelivery_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AdministrationTape" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "seq" INTEGER NOT NULL,
    "headHash" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "IdempotencyRecord" (
    "callerId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "requestHash" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,

    PRIMARY KEY ("callerId", "key")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Account_providerId_accountId_key" ON "Account"("providerId", "accountId");

-- CreateIndex
CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_hash_key" ON "Invitation"("hash");

-- CreateIndex
CREATE INDEX "Invitation_email_idx" ON "Invitation"("email");

-- CreateIndex
CREATE INDEX "PasswordAttempt_since_idx" ON "PasswordAttempt"("since");

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE INDEX "Token_userId_idx" ON "Token"("userId");

-- CreateIndex
CREATE INDEX "Token_projectId_idx" ON "Token"("projectId");

-- CreateIndex
CREATE UNIQUE INDEX "Project_name_key" ON "Project"("name");

-- CreateIndex
CREATE INDEX "Run_createdAt_id_idx" ON "Run"("createdAt", "id");

-- CreateIndex
CREATE INDEX "Run_hasWork_createdAt_id_idx" ON "Run"("hasWork", "createdAt", "id");

-- CreateIndex
CREATE INDEX "Run_projectId_createdAt_id_idx" ON "Run"("projectId", "createdAt", "id");

-- CreateIndex
CREATE INDEX "Run_projectId_branch_idx" ON "Run"("projectId", "branch");

-- CreateIndex
CREATE INDEX "Run_waitingSince_idx" ON "Run"("waitingSince");

-- CreateIndex
CREATE INDEX "Run_actExpiresAt_idx" ON "Run"("actExpiresAt");

-- CreateIndex
CREATE INDEX "Run_branchPending_idx" ON "Run"("branchPending");

-- CreateIndex
CREATE UNIQUE INDEX "Run_projectId_sessionKey_key" ON "Run"("projectId", "sessionKey");

-- CreateIndex
CREATE INDEX "Act_runId_seq_idx" ON "Act"("runId", "seq");

-- CreateIndex
CREATE INDEX "Act_createdAt_idx" ON "Act"("createdAt");

-- CreateIndex
CREATE INDEX "Handoff_runId_seq_idx" ON "Handoff"("runId", "seq");

-- CreateIndex
CREATE INDEX "Change_runId_seq_idx" ON "Change"("runId", "seq");

-- CreateIndex
CREATE INDEX "ChangeFile_path_newBlob_idx" ON "ChangeFile"("path", "newBlob");

-- CreateIndex
CREATE INDEX "ChangeFile_oldPath_idx" ON "ChangeFile"("oldPath");

-- CreateIndex
CREATE INDEX "Claim_projectId_path_idx" ON "Claim"("projectId", "path");

-- CreateIndex
CREATE INDEX "TapeEvent_tapeId_eventType_seq_idx" ON "TapeEvent"("tapeId", "eventType", "seq");

-- CreateIndex
CREATE INDEX "Violation_occurredAt_id_idx" ON "Violation"("occurredAt", "id");

-- CreateIndex
CREATE INDEX "Violation_groupId_occurredAt_id_idx" ON "Violation"("groupId", "occurredAt", "id");

-- CreateIndex
CREATE INDEX "ViolationGroup_occurredAt_id_idx" ON "ViolationGroup"("occurredAt", "id");

-- CreateIndex
CREATE INDEX "Webhook_projectId_idx" ON "Webhook"("projectId");

-- CreateIndex
CREATE INDEX "WebhookDelivery_status_nextAttemptAt_idx" ON "WebhookDelivery"("status", "nextAttemptAt");

-- CreateIndex
CREATE INDEX "WebhookDelivery_webhookId_createdAt_id_idx" ON "WebhookDelivery"("webhookId", "createdAt", "id");

-- CreateIndex
CREATE INDEX "IdempotencyRecord_createdAt_idx" ON "IdempotencyRecord"("createdAt");
