-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "previousRunId" TEXT,
ADD COLUMN     "swappedForId" TEXT;
