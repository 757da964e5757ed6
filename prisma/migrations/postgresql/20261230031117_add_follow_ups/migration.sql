-- AlterTable
ALTER TABLE "Act" ADD COLUMN     "followUps" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "request" TEXT;

-- AlterTable
ALTER TABLE "PlanRevision" ADD COLUMN     "followUp" TEXT,
ADD COLUMN     "guessedFiles" TEXT NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "standingApproverIds" TEXT NOT NULL DEFAULT '[]';

-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "closed" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "conversationEnded" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "earlyTryCount" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "followUpsUntil" TIMESTAMP(3),
ADD COLUMN     "halted" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "needsPerson" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "shippingUntil" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "User" ADD COLUMN     "prefersFollowUps" BOOLEAN NOT NULL DEFAULT false;

-- Refusals in Plan that are already on record.
UPDATE "Run" SET "earlyTryCount" = "tries"."count"
FROM (SELECT "runId", COUNT(*) AS "count" FROM "Violation" WHERE "code" = 'act_required' GROUP BY "runId") AS "tries"
WHERE "tries"."runId" = "Run"."id";
