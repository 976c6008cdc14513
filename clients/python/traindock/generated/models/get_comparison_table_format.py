from typing import Literal

GetComparisonTableFormat = Literal["csv", "markdown", "text"]

GET_COMPARISON_TABLE_FORMAT_VALUES: set[GetComparisonTableFormat] = {
    "csv",
    "markdown",
    "text",
}


def check_get_comparison_table_format(value: str) -> GetComparisonTableFormat:
    if value in GET_COMPARISON_TABLE_FORMAT_VALUES:
        return value
    raise TypeError(f"Unexpected value {value!r}. Expected one of {GET_COMPARISON_TABLE_FORMAT_VALUES!r}")
