// What must work wherever the package runs. It gives facts for the test to compare.

const ENDGAME = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";

export async function tour({ Engine, Game, Position }) {
  const engine = await Engine.create({ hash: 8 });
  const fault = (promise) => promise.then(() => "no error", (error) => error.message);

  // Only a stop can end these two, and the calls after them wait for the worker.
  const controller = new AbortController();
  const progress = ({ depth }) => depth >= 4 && controller.abort(new Error("given up"));
  const aborted = await fault(engine.solve(new Position(), { signal: controller.signal, progress }));
  const enough = await engine.analyze("f5", { time: 1e6, progress: ({ depth }) => depth >= 5 });

  const { score, move, basis } = await engine.solve(ENDGAME);
  const small = await engine.analyze(new Position(undefined, { rules: "6x6" }), { depth: 3 });
  const facts = {
    aborted,
    isDeepEnough: enough.depth >= 5,
    solved: [score, move, basis],
    small: small.depth,
    refused: await fault(engine.solve("f5a1")),
    tooLarge: await fault(engine.configure({ hash: 5000 })),
    book: (await engine.play("f5")).basis,
    opening: new Game("f5d6c3d3c4").opening,
  };
  engine.close();
  return facts;
}
