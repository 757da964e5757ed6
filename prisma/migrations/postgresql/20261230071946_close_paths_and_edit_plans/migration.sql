-- AlterTable
ALTER TABLE "Act" ADD COLUMN     "exceptions" TEXT NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "PlanRevision" ADD COLUMN     "editOf" INTEGER,
ADD COLUMN     "questions" TEXT NOT NULL DEFAULT '[]';

-- CreateTable
CREATE TABLE "PlanWords" (
    "runId" TEXT NOT NULL,
    "words" TEXT NOT NULL,

    CONSTRAINT "PlanWords_pkey" PRIMARY KEY ("runId")
);

-- AddForeignKey
ALTER TABLE "PlanWords" ADD CONSTRAINT "PlanWords_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
