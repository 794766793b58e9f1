import gc
import threading
import weakref

from urdf_tools.live.worker import NewestWins


def test_a_job_that_is_overtaken_never_runs():
    done, running, release, ran = threading.Semaphore(0), threading.Event(), threading.Event(), []
    worker = NewestWins(done.release)

    def job(name):
        running.set()
        release.wait()
        ran.append(name)
        return name

    worker.submit(lambda: job("first"))
    assert running.wait(60)
    worker.submit(lambda: job("second"))
    worker.submit(lambda: job("third"))
    release.set()
    assert done.acquire(timeout=60) and done.acquire(timeout=60)
    assert (ran, worker.take(), worker.take()) == (["first", "third"], "third", None)
    worker.close()


def test_a_failure_is_handed_over_and_the_next_job_runs():
    done = threading.Semaphore(0)
    worker = NewestWins(done.release)
    worker.submit(lambda: 1 / 0)
    assert done.acquire(timeout=60)
    assert isinstance(worker.take(), ZeroDivisionError)
    worker.submit(lambda: "well")
    assert done.acquire(timeout=60)
    assert worker.take() == "well"
    worker.close()


def test_what_a_job_leaves_in_cycles_is_freed_at_once(request):
    class Model:
        pass

    def job():
        model = Model()
        model.parent = model
        weakref.finalize(model, freed.set)

    gc.disable()
    request.addfinalizer(gc.enable)
    freed, worker = threading.Event(), NewestWins(lambda: None)
    # Python skips a collection while another thread is in one, as an earlier test's worker may be.
    for _ in range(600):
        worker.submit(job)
        if freed.wait(0.1):
            break
    assert freed.is_set()
    worker.close()
