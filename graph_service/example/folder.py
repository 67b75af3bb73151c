def write_example(folder):
    raise NotImplementedError
