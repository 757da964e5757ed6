-- AlterTable
ALTER TABLE "Act" ADD COLUMN "followUps" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Act" ADD COLUMN "request" TEXT;
ALTER TABLE "PlanRevision" ADD COLUMN "followUp" TEXT;
ALTER TABLE "PlanRevision" ADD COLUMN "guessedFiles" TEXT NOT NULL DEFAULT '[]';
ALTER TABLE "Project" ADD COLUMN "standingApproverIds" TEXT NOT NULL DEFAULT '[]';
ALTER TABLE "Run" ADD COLUMN "closed" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Run" ADD COLUMN "conversationEnded" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Run" ADD COLUMN "earlyTryCount" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Run" ADD COLUMN "followUpsUntil" DATETIME;
ALTER TABLE "Run" ADD COLUMN "halted" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Run" ADD COLUMN "needsPerson" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Run" ADD COLUMN "shippingUntil" DATETIME;
ALTER TABLE "User" ADD COLUMN "prefersFollowUps" BOOLEAN NOT NULL DEFAULT false;

-- Refusals in Plan that are already on record.
UPDATE "Run" SET "earlyTryCount" = "tries"."count"
FROM (SELECT "runId", COUNT(*) AS "count" FROM "Violation" WHERE "code" = 'act_required' GROUP BY "runId") AS "tries"
WHERE "tries"."runId" = "Run"."id";
