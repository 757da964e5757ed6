-- AlterTable
ALTER TABLE "Token" ADD COLUMN     "machine" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "parentId" TEXT;
