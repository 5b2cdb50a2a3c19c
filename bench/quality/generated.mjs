// Problems with seeded data. Each has the models that state it, a greedy program and an annealer, which give objectives.
import { anneal, least, seeded, swap, times, total } from "./tools.mjs";

function points(count, draw) {
  return times(count, () => [draw(1000), draw(1000)]);
}

function distance([x, y], [otherX, otherY]) {
  return Math.round(Math.hypot(x - otherX, y - otherY));
}

/** Pairs of different things, each with an amount. */
function links(count, things, draw) {
  return times(count, () => {
    const one = draw(things);
    return [one, (one + 1 + draw(things - 1)) % things, 1 + draw(9)];
  });
}

function coverage(draw) {
  const sites = points(150, draw);
  const near = points(400, draw).map((home) => times(150).filter((site) => distance(home, sites[site]) < 110));
  const [price, people, budget] = [times(150, () => 20 + draw(60)), times(400, () => 1 + draw(99)), 700];
  const served = (built) =>
    total(near, (reach, district) => (reach.some((site) => built[site]) ? people[district] : 0));
  const spent = (built) => total(price, (amount, site) => amount * built[site]);
  return {
    models: ["coverage"],
    isMaximized: true,
    data: { price, budget, people, near },
    greedy() {
      for (let built = times(150, () => 0); ; ) {
        const open = times(150).filter((site) => !built[site] && spent(built) + price[site] <= budget);
        if (open.length === 0) return served(built);
        built = built.with(
          least(open, (site) => (served(built) - served(built.with(site, 1))) / price[site]),
          1,
        );
      }
    },
    annealed: () =>
      -anneal({
        start: times(150, () => 0),
        move(built, draw) {
          const chosen = times(150).filter((site) => built[site]);
          if (chosen.length > 0 && draw(4) > 0) built[chosen[draw(chosen.length)]] = 0;
          if (draw(8) > 0) built[draw(150)] = 1;
        },
        cost: (built) => -served(built),
        excess: (built) => 20 * Math.max(0, spent(built) - budget),
        hot: 150,
        cold: 10,
        steps: 100_000,
      }),
  };
}

function depots(draw) {
  const sites = points(80, draw);
  const km = points(150, draw).map((shop) => sites.map((site) => distance(shop, site)));
  const cost = (open) => total(km, (row) => open.reduce((nearest, site) => Math.min(nearest, row[site]), Infinity));
  return {
    models: ["depots"],
    data: { km, depots: 10 },
    greedy: () => cost(times(10).reduce((open) => [...open, least(times(80), (site) => cost([...open, site]))], [])),
    annealed: () =>
      anneal({
        start: times(10),
        move: (open, draw) => open.splice(draw(10), 1, draw(80)),
        cost,
        hot: 200,
        cold: 10,
        steps: 50_000,
      }),
  };
}

function floorPlan(draw) {
  const [n, width] = [36, 6];
  const trips = links(150, n, draw);
  const apart = (a, b) => Math.abs(Math.floor(a / width) - Math.floor(b / width)) + Math.abs((a % width) - (b % width));
  const cost = (room) =>
    total(trips, ([a, b, often]) => (Math.max(a, b) < room.length ? often * apart(room[a], room[b]) : 0));
  return {
    models: ["floor-plan"],
    data: { n, width, trips },
    greedy() {
      const rooms = [15];
      while (rooms.length < n) {
        const free = times(n).filter((room) => !rooms.includes(room));
        rooms.push(least(free, (room) => cost([...rooms, room])));
      }
      return cost(rooms);
    },
    annealed: () => anneal({ start: times(n), move: swap, cost, hot: 20, cold: 2, steps: 400_000 }),
  };
}

function lateJobs(draw) {
  const hours = times(50, () => 1 + draw(99));
  const [due, fine] = [times(50, () => 300 + draw(1500)), times(50, () => 1 + draw(9))];
  const cost = (order) => {
    let time = 0;
    return total(order, (job) => {
      time += hours[job];
      return fine[job] * Math.max(0, time - due[job]);
    });
  };
  return {
    models: ["late-jobs"],
    data: { hours, due, fine },
    /** The rule of the weighted modified due date. */
    greedy() {
      const order = [];
      for (let time = 0; order.length < 50; time += hours[order.at(-1)]) {
        const waiting = times(50).filter((job) => !order.includes(job));
        order.push(least(waiting, (job) => Math.max(hours[job], due[job] - time) / fine[job]));
      }
      return cost(order);
    },
    annealed: () =>
      anneal({
        start: times(50),
        move: (order, draw) => (draw(2) ? swap(order, draw) : order.splice(draw(50), 0, ...order.splice(draw(50), 1))),
        cost,
        hot: 300,
        cold: 2,
        steps: 400_000,
      }),
  };
}

function teams(draw) {
  const [n, count] = [120, 8];
  const talk = links(480, n, draw);
  const cost = (team) =>
    total(talk, ([a, b, messages]) => (Math.max(a, b) < team.length && team[a] !== team[b] ? messages : 0));
  return {
    models: ["teams", "teams-booleans"],
    data: { n, teams: count, talk },
    greedy() {
      const team = [];
      while (team.length < n) {
        const size = (one) => team.filter((other) => other === one).length;
        const open = times(count).filter((one) => size(one) < n / count);
        team.push(least(open, (one) => cost([...team, one]) + size(one) / n));
      }
      return cost(team);
    },
    annealed: () =>
      anneal({ start: times(n, (person) => person % count), move: swap, cost, hot: 4, cold: 0.7, steps: 600_000 }),
  };
}

function servers(draw) {
  const load = times(100, () => times(10, () => 5 + draw(21)));
  const price = load.map((row) => row.map((amount) => 60 - 2 * amount + draw(21)));
  const room = times(10, (server) => Math.floor(0.08 * total(load, (row) => row[server])));
  const cost = (host) => total(host, (server, task) => price[task][server]);
  const spare = (host) => {
    const left = room.slice();
    for (let task = 0; task < host.length; task++) left[host[task]] -= load[task][host[task]];
    return left;
  };
  return {
    models: ["servers", "servers-booleans"],
    data: { cost: price, load, room },
    /** Taking the cheapest server runs out of room, so room is given a price too. */
    greedy() {
      const host = [];
      for (const [task, row] of load.entries()) {
        const open = times(10).filter((server) => row[server] <= spare(host)[server]);
        host.push(least(open, (server) => price[task][server] + 3 * row[server]));
      }
      return cost(host);
    },
    annealed: () =>
      anneal({
        start: times(100, (task) => task % 10),
        move: (host, draw) => (draw(2) ? swap(host, draw) : host.splice(draw(100), 1, draw(10))),
        cost,
        excess: (host) => 4 * total(spare(host), (left) => Math.max(0, -left)),
        hot: 5,
        cold: 0.5,
        steps: 1_000_000,
      }),
  };
}

export const GENERATED = [coverage, depots, floorPlan, lateJobs, teams, servers].map((make, seed) =>
  make(seeded(seed + 1)),
);
