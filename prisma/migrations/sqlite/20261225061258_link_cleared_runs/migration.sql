-- AlterTable
ALTER TABLE "Run" ADD COLUMN "previousRunId" TEXT;
ALTER TABLE "Run" ADD COLUMN "swappedForId" TEXT;
