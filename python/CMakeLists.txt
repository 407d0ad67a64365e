# The hook for torch_npu, and the acl module. set_env.sh and `foothill run` put this folder on
# PYTHONPATH, and the wheel's foothill.pth puts it on sys.path.
install(FILES sitecustomize.py DESTINATION python)
install(DIRECTORY acl foothill DESTINATION python PATTERN __pycache__ EXCLUDE)
