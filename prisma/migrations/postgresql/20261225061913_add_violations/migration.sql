-- CreateTable
CREATE TABLE "Violation" (
    "id" TEXT NOT NULL,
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
    "reviewNote" TEXT,

    CONSTRAINT "Violation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ViolationGroup" (
    "id" TEXT NOT NULL,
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
    "reviewed" INTEGER NOT NULL,

    CONSTRAINT "ViolationGroup_pkey" PRIMARY KEY ("id")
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

    CONSTRAINT "ViolationTotal_pkey" PRIMARY KEY ("day","projectId","modeId","code","actorId")
);

-- CreateIndex
CREATE INDEX "Violation_occurredAt_id_idx" ON "Violation"("occurredAt", "id");

-- CreateIndex
CREATE INDEX "Violation_groupId_occurredAt_id_idx" ON "Violation"("groupId", "occurredAt", "id");

-- CreateIndex
CREATE INDEX "ViolationGroup_occurredAt_id_idx" ON "ViolationGroup"("occurredAt", "id");
