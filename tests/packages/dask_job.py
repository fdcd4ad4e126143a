import json
import sys

import dask.dataframe
import pandas
from barb import Detector
from distributed import Client

detector = Detector(threads=1, marked_words=["train"])


def score(frame):
    return frame.assign(
        result=[json.dumps(result.to_dict()) for result in detector.detect(frame["text"].fillna(""))]
    )


if __name__ == "__main__":
    frame = pandas.DataFrame({"text": json.loads(sys.argv[1]) * 50})
    with Client(n_workers=2, processes=True, host="127.0.0.1", dashboard_address=None):
        spread = dask.dataframe.from_pandas(frame, npartitions=8).map_partitions(score).compute()
    assert list(spread["result"]) == list(score(frame)["result"])
    assert '"text": "train"' in "".join(spread["result"])
