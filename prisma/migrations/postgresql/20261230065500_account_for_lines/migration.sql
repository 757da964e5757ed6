-- AlterTable
ALTER TABLE "Change" ADD COLUMN     "branch" TEXT,
ADD COLUMN     "notBefore" TIMESTAMP(3),
ADD COLUMN     "workTree" TEXT;

-- AlterTable
ALTER TABLE "ChangeFile" ADD COLUMN     "addedLines" TEXT,
ADD COLUMN     "bridge" TEXT,
ADD COLUMN     "removedLines" TEXT,
ADD COLUMN     "undoneBy" TEXT;

-- AlterTable
ALTER TABLE "Claim" ADD COLUMN     "addedLines" TEXT,
ADD COLUMN     "branch" TEXT,
ADD COLUMN     "changedAt" TIMESTAMP(3),
ADD COLUMN     "head" TEXT,
ADD COLUMN     "oldMode" TEXT,
ADD COLUMN     "oldPath" TEXT,
ADD COLUMN     "partial" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "removedLines" TEXT;

-- AlterTable
ALTER TABLE "Task" ADD COLUMN     "failedCount" INTEGER NOT NULL DEFAULT 0;
