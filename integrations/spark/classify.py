"""Classifies JSON Lines pages on Spark: spark-submit classify.py INPUT OUTPUT.

Each worker needs the pageclass command in a folder that is on the PATH of the driver.
"""

import os
import sys

from pyspark import SparkContext

# Status 1 means that some rows are error rows, which is no reason to fail the task.
COMMAND = "sh -c 'pageclass classify --format jsonl - || [ $? -eq 1 ]'"

with SparkContext(appName="pageclass") as spark:
    rows = spark.textFile(sys.argv[1]).pipe(COMMAND, env={"PATH": os.environ["PATH"]}, checkCode=True)
    rows.saveAsTextFile(sys.argv[2])
