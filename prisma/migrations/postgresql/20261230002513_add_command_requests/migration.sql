-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "allowedRequestCount" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "alsoWaitingFor" TEXT,
ADD COLUMN     "pendingRequestCount" INTEGER NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "CommandRequest" (
    "id" TEXT NOT NULL,
    "runId" TEXT NOT NULL,
    "command" TEXT,
    "tool" TEXT,
    "masked" BOOLEAN NOT NULL,
    "cwd" TEXT,
    "root" TEXT,
    "callHash" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "proposedRule" TEXT,
    "status" TEXT NOT NULL,
    "allow" TEXT,
    "answeredBy" TEXT,
    "ownerId" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "CommandRequest_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "CommandRequest_runId_status_idx" ON "CommandRequest"("runId", "status");

-- AddForeignKey
ALTER TABLE "CommandRequest" ADD CONSTRAINT "CommandRequest_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
