import { DIST, serve } from "./server";

export default async function setUp() {
  const site = await serve(DIST);
  // Each test process reads the config anew, and finds its baseURL here.
  process.env.MUTALAB_TEST_SITE = site.url;
  return site.close;
}
