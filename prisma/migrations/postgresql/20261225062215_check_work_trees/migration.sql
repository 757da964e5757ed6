-- AlterTable
ALTER TABLE "ChangeFile" ADD COLUMN     "resolution" TEXT;

-- CreateTable
CREATE TABLE "RunBranch" (
    "branch" TEXT NOT NULL,
    "runId" TEXT NOT NULL,

    CONSTRAINT "RunBranch_pkey" PRIMARY KEY ("branch","runId")
);

-- CreateTable
CREATE TABLE "Claim" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "runId" TEXT,
    "path" TEXT NOT NULL,
    "oldBlob" TEXT,
    "newBlob" TEXT,
    "newMode" TEXT,
    "claimedBy" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Claim_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "BranchCheck" (
    "id" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "branch" TEXT,
    "base" TEXT NOT NULL,
    "head" TEXT NOT NULL,
    "strict" BOOLEAN NOT NULL,
    "passed" BOOLEAN NOT NULL,
    "runIds" TEXT NOT NULL,
    "files" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "BranchCheck_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Claim_projectId_path_idx" ON "Claim"("projectId", "path");

-- CreateIndex
CREATE INDEX "ChangeFile_oldPath_idx" ON "ChangeFile"("oldPath");

-- AddForeignKey
ALTER TABLE "RunBranch" ADD CONSTRAINT "RunBranch_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
