-- AlterTable
ALTER TABLE "PlanRevision" ADD COLUMN     "size" INTEGER NOT NULL;

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "branchPending" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "requestedLanguage" TEXT,
ADD COLUMN     "searchTitle" TEXT NOT NULL;

-- CreateIndex
CREATE INDEX "Run_branchPending_idx" ON "Run"("branchPending");
