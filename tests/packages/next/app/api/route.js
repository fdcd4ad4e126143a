import { createDetector } from "barb-spans";

export async function POST(request) {
  return Response.json(await (await createDetector()).detect(await request.text()));
}
