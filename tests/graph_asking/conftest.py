import pytest

from wenqu.graph.triple import Triple
from wenqu.packs import Pack

FACTS = """
厦门大学 创办人 陈嘉庚
厦门大学 所在地 厦门
厦门大学 创办时间 1921年4月6日
厦门大学 占地面积 9700亩
集美大学 创办人 陈嘉庚
集美大学 所在地 厦门
集美大学 创办时间 1918年
集美大学 占地面积 2300亩
厦门理工学院 所在地 厦门
厦门理工学院 创办时间 1981年
厦门理工学院 占地面积 1.2平方公里
南洋华侨中学 创办人 陈嘉庚
南洋华侨中学 所在地 新加坡
南洋华侨中学 创办时间 1919年3月21日
陈嘉庚 籍贯 福建同安
陈嘉庚 出生日期 1874年10月21日
陈嘉庚 职业 企业家
陈嘉庚 职业 教育家
新加坡 人口 592万
马来西亚 人口 3400万
文莱 人口 450000
"""


@pytest.fixture
def pack():
    return Pack("zh")


@pytest.fixture
def graph():
    lines = FACTS.strip().splitlines()
    return [Triple(*line.split(), id=number) for number, line in enumerate(lines, 1)]
