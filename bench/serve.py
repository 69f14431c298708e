"""The explorer's server: 50 clients at once, round after round, and light questions beside a heavy count."""

import http.client
import json
import statistics
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from measure import describe_memory, describe_time

CLIENTS = 50
MOST_GROWTH = 8 * 2**20
HEAVY = "count?board=8x7&by=last-cell"


def add_arguments(parser):
    parser.add_argument("--serve-rounds", type=int, default=10, metavar="N", help="rounds of 1,000 requests")


@contextmanager
def server(bench):
    command = [bench.inarow, "serve", "--port", "0", "--no-cache"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.pid, urlsplit(process.stdout.readline().strip()).netloc
        finally:
            process.terminate()


def send(address, question, headers=None):
    connection = http.client.HTTPConnection(address, timeout=60)
    connection.request("GET", f"/api/v1/{question}", headers=headers or {})
    return connection.getresponse()


def timed(address, question):
    """(seconds, the body), with no body if the answer was refused or lost."""
    start = time.perf_counter()
    try:
        with send(address, question) as response:
            body = response.read() if response.status == 200 else None
    except (OSError, http.client.HTTPException):
        body = None
    return time.perf_counter() - start, body


def resident_bytes(pid):
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status["VmRSS"].split()[0]) * 1024


def light_questions(bench, address):
    """{question: body} for 100 questions of all three engines, each confirmed by its command."""
    one_to_four = range(1, 5)
    boards = bench.measure([bench.inarow, "puzzles", "--black", 7, "--white", 7, "--distance", 5, "-n", 20])
    members = {
        f"count?board=4x4&connect=3&outcome=white&first-column={x}&last-row={a}&last-column={b}": "count"
        for x in one_to_four
        for a in one_to_four
        for b in one_to_four
    }
    members |= {f"shortest?position={board}": "distance" for board in boards.stdout.split()}
    members |= {f"solve?board=5x4&moves={a}{b}": "score" for a in one_to_four for b in one_to_four}
    answers = {}
    for question, member in members.items():
        answers[question] = timed(address, question)[1]
        answer = json.loads(answers[question])
        line = answer["command_line"].replace("inarow", '"$0"') + " --format json"
        printed = json.loads(bench.measure(["sh", "-c", line + " --no-cache" * (member == "score"), bench.inarow]).stdout)
        bench.expect(question, answer[member], printed.get("rows", [printed])[0][member])
    return answers


def latencies(results):
    seconds = sorted(result[0] for result in results)
    return f"median {describe_time(statistics.median(seconds))}, 99% {describe_time(seconds[len(seconds) * 99 // 100])}"


def crowd(bench, pid, address, answers):
    questions = list(answers) * 10
    together = threading.Barrier(CLIENTS)

    def client(number):
        together.wait()
        return [(*timed(address, question), answers[question]) for question in questions[number::CLIENTS]]

    results, memory = [], []
    start = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        for _ in range(bench.options.serve_rounds):
            results += [result for batch in pool.map(client, range(CLIENTS)) for result in batch]
            memory.append(resident_bytes(pid))
    rate = len(results) / (time.perf_counter() - start)
    lost = sum(body is None for _, body, _ in results)
    wrong = sum(body not in (None, wanted) for _, body, wanted in results)
    print(f"{CLIENTS} clients: {len(results)} requests, {wrong} wrong, {lost} lost, {rate:.0f} a second, {latencies(results)}")
    print("memory after each round:", ", ".join(map(describe_memory, memory)))
    bench.expect("wrong and lost answers", (wrong, lost), (0, 0))
    if memory[-1] - memory[0] > MOST_GROWTH:
        bench.missed.append("the server's memory stays flat")


def beside_heavy(bench, pid, address, answers):
    print("one client, idle server:", latencies([timed(address, question) for question in answers]))
    with send(address, HEAVY, {"Accept": "application/x-ndjson"}) as heavy:
        bench.expect("the heavy count's first line", list(json.loads(heavy.readline())), ["progress"])
        results = [timed(address, question) for question in answers]
        bench.expect("long jobs", json.loads(timed(address, "status")[1])["long_jobs"], 1)
        during = resident_bytes(pid)
    hung_up = time.perf_counter()
    while json.loads(timed(address, "status")[1])["long_jobs"]:
        time.sleep(0.01)
    stopped = describe_time(time.perf_counter() - hung_up)
    bench.expect("answers beside the heavy count", [body for _, body in results], list(answers.values()))
    print("one client, beside a heavy count:", latencies(results))
    print(f"the count stopped {stopped} after its client left; memory went from {describe_memory(during)}", end="")
    print(f" to {describe_memory(resident_bytes(pid))}")


def run(bench):
    if not bench.wants("serve"):
        return
    with server(bench) as (pid, address):
        answers = light_questions(bench, address)
        crowd(bench, pid, address, answers)
        beside_heavy(bench, pid, address, answers)
